package closures

import "sync/atomic"

// A Closure binds an action to one value after another,
// without allocating. It is safe for concurrent use.
type Closure[T any] struct {
	action func(T)
	run    func()      // execute, bound once
	busy   atomic.Bool // whoever sets it owns value
	value  T
}

// NewClosure returns an idle closure for the action.
func NewClosure[T any](action func(T)) *Closure[T] {
	c := &Closure[T]{action: action}
	c.run = c.execute
	return c
}

// Prepare returns a func, to be called exactly once, that
// runs the action on the value. While an earlier one is
// still to be called, it allocates rather than waits.
func (c *Closure[T]) Prepare(value T) func() {
	if !c.busy.CompareAndSwap(false, true) {
		return NewClosure(c.action).Prepare(value)
	}
	c.value = value
	return c.run
}

func (c *Closure[T]) execute() {
	value := c.value
	if !c.busy.Swap(false) {
		panic("closures: a prepared func was called twice")
	}
	c.action(value)
}

// Clear forgets the value, unless a task still needs it.
func (c *Closure[T]) Clear() {
	if c.busy.CompareAndSwap(false, true) {
		c.value = *new(T)
		c.busy.Store(false)
	}
}
