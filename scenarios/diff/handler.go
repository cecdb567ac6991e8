package diff

import (
	"fmt"
	"strings"
)

// A Handler answers an event, which brings what the user typed.
type Handler interface {
	Invoke(in string)
}

// A Func is a handler whose captured values are hidden.
type Func func(in string)

// Invoke implements [Handler].
func (f Func) Invoke(in string) { f(in) }

// A Clicker is what a click handler captures.
type Clicker struct {
	Store     *Store
	ID, Value int
}

// Invoke implements [Handler].
func (c Clicker) Invoke(string) { c.Store.Click(c.ID, c.Value) }

// A Setter is what a bound field's setter captures.
type Setter struct {
	Store     *Store
	ID, Value int
}

// Invoke implements [Handler].
func (s Setter) Invoke(in string) { s.Store.Set(s.ID, s.Value, in) }

// A Binder is two-way binding's wrapper. It parses the
// input for the handler that it captures.
type Binder struct {
	Unit string
	Next Handler
}

// Invoke implements [Handler].
func (b Binder) Invoke(in string) { b.Next.Invoke(parse(in, b.Unit)) }

const currency = "£"

func parse(in, unit string) string { return strings.TrimPrefix(in, unit) }

// A Store is what handlers act on. It logs each call, so that their effects can be compared.
type Store struct {
	log []string
}

// Click records a click on a row.
func (s *Store) Click(id, value int) { s.log = append(s.log, fmt.Sprintf("click %d %d", id, value)) }

// Set records an input to a row.
func (s *Store) Set(id, value int, in string) {
	s.log = append(s.log, fmt.Sprintf("set %d %d %s", id, value, in))
}
