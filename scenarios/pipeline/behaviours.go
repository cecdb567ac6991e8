package pipeline

import "errors"

var (
	errEmptyOrder = errors.New("the order is empty")
	errRejected   = errors.New("the order was rejected")
)

func mix(digest, value uint64) uint64 {
	digest = (digest ^ value) * 0x9e3779b97f4a7c15
	return digest ^ digest>>32
}

func (m *Message) note(value uint64) { m.Trail = mix(m.Trail, value) }

func (m *Message) noteOutcome(value uint64, err error) {
	if err != nil {
		value = ^value
	}
	m.note(value)
}

// A chore is the work that every behaviour does. Its key tells it from the others in a trail.
type chore struct {
	key    uint64
	rounds int
}

func (c *chore) do(message *Message) {
	digest := mix(message.Trail, c.key)
	for range c.rounds {
		digest = mix(digest, c.key)
	}
	message.Trail = digest
}

// stamp acts only before the rest of the pipeline.
type stamp struct{ chore }

func (s *stamp) Invoke(ctx Raw, next Next[Raw]) error {
	s.do(ctx.Message)
	return next(ctx)
}

// audit acts both before and after.
type audit struct{ chore }

func (a *audit) Invoke(ctx Raw, next Next[Raw]) error {
	a.do(ctx.Message)
	err := next(ctx)
	ctx.Message.noteOutcome(a.key, err)
	return err
}

// decode is the stage.
type decode struct{ chore }

func (d *decode) Invoke(ctx Raw, next Next[Decoded]) error {
	d.do(ctx.Message)
	body := ctx.Message.Body
	return next(ctx.With(Order{Quantity: uint32(body >> 32), Price: uint32(body)}))
}

// validate can cut the pipeline short.
type validate struct{ chore }

func (v *validate) Invoke(ctx Decoded, next Next[Decoded]) error {
	v.do(ctx.Message)
	if ctx.Order.Quantity == 0 {
		return errEmptyOrder
	}
	return next(ctx)
}

// surcharge passes on a changed context.
type surcharge struct{ chore }

func (s *surcharge) Invoke(ctx Decoded, next Next[Decoded]) error {
	s.do(ctx.Message)
	ctx.Order.Price++
	return next(ctx)
}

// transact commits or rolls back, by what the rest returns.
type transact struct{ chore }

func (t *transact) Invoke(ctx Decoded, next Next[Decoded]) error {
	t.do(ctx.Message)
	err := next(ctx)
	ctx.Message.noteOutcome(uint64(ctx.Order.Price), err)
	return err
}

func accept(ctx Decoded) error {
	ctx.Message.note(uint64(ctx.Order.Quantity) * uint64(ctx.Order.Price))
	return nil
}

// handlers holds the last step for each ending.
var handlers = map[string]Next[Decoded]{
	"ok":    accept,
	"error": func(ctx Decoded) error { _ = accept(ctx); return errRejected },
	"panic": func(ctx Decoded) error { _ = accept(ctx); panic(errRejected) },
}
