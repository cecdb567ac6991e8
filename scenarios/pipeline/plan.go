package pipeline

// Next runs the rest of a pipeline, from a context of type C.
type Next[C any] = func(ctx C) error

// A Pipeline takes a message through a whole plan.
type Pipeline = Next[Raw]

// A Behaviour is one step of a pipeline. It may call next any number of times,
// with the context that it was given or one derived from it.
type Behaviour[In, Out any] interface {
	Invoke(ctx In, next Next[Out]) error
}

// A Plan lists a pipeline's steps in order. It does not change once it is in use.
type Plan struct {
	Raw []Behaviour[Raw, Raw]
	// Stage turns the one type of context into the other.
	Stage   Behaviour[Raw, Decoded]
	Decoded []Behaviour[Decoded, Decoded]
	Handle  Next[Decoded]
}

// Raw is the context of a message as it arrived.
type Raw struct {
	route
	Message *Message
}

// Decoded is the context of a message whose body has been read.
type Decoded struct {
	route
	Message *Message
	Order   Order
}

// With derives the context for the steps after the stage.
func (r Raw) With(order Order) Decoded {
	return Decoded{route: r.route, Message: r.Message, Order: order}
}

// A Message is an encoded order.
type Message struct {
	Body uint64
	// Trail digests all that has been done to the message, in order.
	Trail uint64
}

// An Order is what a message's body holds.
type Order struct{ Quantity, Price uint32 }
