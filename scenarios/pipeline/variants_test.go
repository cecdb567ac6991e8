package pipeline

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
)

var builders = map[string]func(*Plan) Pipeline{
	"closure-per-call": closurePerCall, "prebuilt": prebuilt, "context-state": contextState,
}

// A twist decides how a step of the test plan calls the rest.
type twist func(rest func() error) error

// A script logs "a(" as step a is entered, and ")" or "!)" as it returns nil or an error.
type script struct {
	log    strings.Builder
	twists map[string]twist
}

func (s *script) play(name string, rest func() error) (err error) {
	s.log.WriteString(name + "(")
	if twist := s.twists[name]; twist != nil {
		err = twist(rest)
	} else {
		err = rest()
	}
	if err != nil {
		s.log.WriteString("!")
	}
	s.log.WriteString(")")
	return err
}

type scripted[In, Out any] struct {
	*script
	name  string
	inner Behaviour[In, Out]
}

func (s scripted[In, Out]) Invoke(ctx In, next Next[Out]) error {
	return s.play(s.name, func() error { return s.inner.Invoke(ctx, next) })
}

// plan has the raw steps a and b, the stage S, the decoded steps c and d, and the handler H.
func (s *script) plan() *Plan {
	return &Plan{
		Raw:   []Behaviour[Raw, Raw]{scripted[Raw, Raw]{s, "a", &audit{}}, scripted[Raw, Raw]{s, "b", &stamp{}}},
		Stage: scripted[Raw, Decoded]{s, "S", &decode{}},
		Decoded: []Behaviour[Decoded, Decoded]{
			scripted[Decoded, Decoded]{s, "c", &validate{}}, scripted[Decoded, Decoded]{s, "d", &surcharge{}},
		},
		Handle: func(Decoded) error { return s.play("H", func() error { return nil }) },
	}
}

func skip(func() error) error    { return nil }
func fail(func() error) error    { return errRejected }
func explode(func() error) error { panic(errRejected) }

func twice(rest func() error) error {
	_ = rest()
	return rest()
}

func rescue(rest func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(error)
		}
	}()
	return rest()
}

func rescueTwice(rest func() error) error {
	return twice(func() error { return rescue(rest) })
}

func TestControlFlow(t *testing.T) {
	type twists = map[string]twist
	for _, test := range []struct {
		name    string
		twists  twists
		log     string
		failure string
	}{
		{"order", nil, "a(b(S(c(d(H())))))", ""},
		{"short circuit before the stage", twists{"b": skip}, "a(b())", ""},
		{"short circuit in the stage", twists{"S": skip}, "a(b(S()))", ""},
		{"short circuit after the stage", twists{"c": skip}, "a(b(S(c())))", ""},
		{"error in the handler", twists{"H": fail}, "a(b(S(c(d(H(!)!)!)!)!)!)", "error"},
		{"error in a behaviour", twists{"b": fail}, "a(b(!)!)", "error"},
		{"panic", twists{"H": explode}, "a(b(S(c(d(H(", "panic"},
		{"recovered panic", twists{"b": rescue, "d": explode}, "a(b(S(c(d(!)!)", "error"},
		{"retry before the stage", twists{"a": twice}, "a(b(S(c(d(H()))))b(S(c(d(H())))))", ""},
		{"retry in the stage", twists{"S": twice}, "a(b(S(c(d(H()))c(d(H())))))", ""},
		{"retry after the stage", twists{"c": twice}, "a(b(S(c(d(H())d(H())))))", ""},
		{"nested retries", twists{"b": twice, "d": twice}, "a(b(S(c(d(H()H())))S(c(d(H()H())))))", ""},
		{"retry after an error", twists{"b": twice, "c": fail}, "a(b(S(c(!)!)S(c(!)!)!)!)", "error"},
		{"retry after a panic", twists{"a": rescueTwice, "d": explode}, "a(b(S(c(d(b(S(c(d(!)", "error"},
	} {
		for _, variant := range variants {
			t.Run(test.name+"/"+variant.ID, func(t *testing.T) {
				s := &script{twists: test.twists}
				pipeline := builders[variant.ID](s.plan())
				for range 2 { // However a message ends, the next one starts afresh.
					s.log.Reset()
					if failure := failureOf(pipeline); s.log.String() != test.log || failure != test.failure {
						t.Errorf("ran %s with failure %q, want %s with %q", &s.log, failure, test.log, test.failure)
					}
				}
			})
		}
	}
}

func failureOf(pipeline Pipeline) (failure string) {
	defer func() {
		if cause := recover(); cause == any(errRejected) {
			failure = "panic"
		} else if cause != nil {
			failure = fmt.Sprint(cause)
		}
	}()
	switch err := pipeline(Raw{Message: &Message{Body: 1 << 32}}); {
	case err == nil:
		return ""
	case errors.Is(err, errRejected):
		return "error"
	default:
		return err.Error()
	}
}

func TestTheHandlerGetsTheDecodedAndChangedOrder(t *testing.T) {
	for id, build := range builders {
		var got []Order
		plan := new(script).plan()
		plan.Handle = func(ctx Decoded) error { got = append(got, ctx.Order); return nil }
		pipeline := build(plan)
		valid, empty := pipeline(Raw{Message: &Message{Body: 3<<32 | 70}}), pipeline(Raw{Message: &Message{Body: 70}})
		if valid != nil || !errors.Is(empty, errEmptyOrder) || len(got) != 1 || got[0] != (Order{Quantity: 3, Price: 71}) {
			t.Errorf("%s handled %v, and returned %v and %v", id, got, valid, empty)
		}
	}
}

func TestGoroutinesShareAPipeline(t *testing.T) {
	plan := &Plan{
		Raw: []Behaviour[Raw, Raw]{&audit{}}, Stage: &decode{},
		Decoded: []Behaviour[Decoded, Decoded]{&transact{}}, Handle: accept,
	}
	for id, build := range builders {
		pipeline := build(plan)
		want := Message{Body: 3<<32 | 70}
		send(pipeline, &want)
		var senders sync.WaitGroup
		for range 4 {
			senders.Go(func() {
				for range 500 {
					message := Message{Body: want.Body}
					if send(pipeline, &message); message != want {
						t.Errorf("%s left the trail %x, want %x", id, message.Trail, want.Trail)
						return
					}
				}
			})
		}
		senders.Wait()
	}
}
