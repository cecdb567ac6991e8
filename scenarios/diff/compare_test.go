package diff

import (
	"math"
	"testing"
)

var comparisons = map[string]func(a, b Handler) bool{
	"opaque": opaque, "shallow": shallow, "recursive": recursive, "recursive-cached": cached, "typed": typed,
}

// editsBetween diffs two buttons that differ at most in their handlers.
func editsBetween(t *testing.T, id string, before, after Handler) int {
	t.Helper()
	button := func(h Handler) *node { return &node{tag: "button", attrs: []attr{{name: "onclick", handler: h}}} }
	d := differ{same: comparisons[id]}
	edits := d.diff(d.adopt(button(before)), button(after))
	for _, e := range edits {
		if e.op != opSetAttr || e.attr.name != "onclick" {
			t.Errorf("%s made the edit %+v, want one for the attribute", id, e)
		}
	}
	return len(edits)
}

func TestThePostsFourCases(t *testing.T) {
	store := &Store{}
	for name, c := range map[string]struct{ nesting, value, shallow, deep int }{
		"plain, the same value":  {nesting: 0, value: 1, shallow: 0, deep: 0},
		"plain, another value":   {nesting: 0, value: 2, shallow: 1, deep: 1},
		"nested, the same value": {nesting: 1, value: 1, shallow: 1, deep: 0},
		"nested, another value":  {nesting: 1, value: 2, shallow: 1, deep: 1},
	} {
		for id, want := range map[string]int{
			"opaque": 1, "shallow": c.shallow, "recursive": c.deep, "recursive-cached": c.deep, "typed": c.deep,
		} {
			before, after := makerOf(id)(store, 7, 1, c.nesting), makerOf(id)(store, 7, c.value, c.nesting)
			if got := editsBetween(t, id, before, after); got != want {
				t.Errorf("%s: %s made %d edits, want %d", name, id, got, want)
			}
		}
	}
}

func makerOf(id string) maker {
	if id == "opaque" {
		return asFunc
	}
	return asStruct
}

type capture[T any] struct{ value T }

func (capture[T]) Invoke(string) {}

func holding[T any](value T) Handler { return capture[T]{value} }

// ring returns a handler that captures itself.
func ring() *Binder {
	b := &Binder{}
	b.Next = b
	return b
}

func TestOddValuesAreSentWhenInDoubt(t *testing.T) {
	store, slice, table, loop := &Store{}, []int{1, 2}, map[int]int{1: 2}, ring()
	fn := Func(func(string) {})
	selfSlice, selfMap := []any{nil}, map[int]any{}
	selfSlice[0], selfMap[0] = selfSlice, selfMap

	// Each level names the simplest variant that can prove the handlers the same.
	const (
		never = iota
		byRecursion
		byShallow
	)
	for name, c := range map[string]struct {
		a, b  Handler
		kept  int
		typed bool
	}{
		"other types, equal captures":  {Clicker{store, 1, 2}, Setter{store, 1, 2}, never, false},
		"other types inside a wrapper": {Binder{"", Clicker{store, 1, 2}}, Binder{"", Setter{store, 1, 2}}, never, false},
		"other types inside an any":    {holding[any](1), holding[any](int64(1)), never, false},
		"another wrapper":              {Binder{"£", Setter{}}, Binder{"$", Setter{}}, never, false},
		"one more wrapper":             {Binder{"", Setter{}}, Binder{"", Binder{"", Setter{}}}, never, false},
		"nil and a handler":            {nil, Clicker{}, never, false},
		"captured nils":                {Binder{}, Binder{}, byRecursion, true},
		"a captured nil and a handler": {Binder{}, Binder{"", Setter{}}, never, false},
		"nil pointers":                 {Clicker{}, Clicker{}, byShallow, true},
		"a nil pointer and another":    {Clicker{}, Clicker{Store: store}, never, false},
		"nil pointers as handlers":     {(*Binder)(nil), (*Binder)(nil), byRecursion, false},
		"equal floats":                 {holding(1.5), holding(1.5), byShallow, false},
		"NaN":                          {holding(math.NaN()), holding(math.NaN()), never, false},
		"both zeros":                   {holding(0.0), holding(math.Copysign(0, -1)), never, false},
		"equal bools":                  {holding(true), holding(true), byShallow, false},
		"other bools":                  {holding(true), holding(false), never, false},
		"equal bytes":                  {holding[byte](1), holding[byte](1), byShallow, false},
		"other bytes":                  {holding[byte](1), holding[byte](2), never, false},
		"one pointer":                  {Clicker{Store: store}, Clicker{Store: store}, byShallow, true},
		"pointers to equal values":     {Clicker{Store: store}, Clicker{Store: &Store{}}, never, false},
		"one slice":                    {holding(slice), holding(slice), byShallow, false},
		"equal slices":                 {holding(slice), holding([]int{1, 2}), never, false},
		"a shorter slice":              {holding(slice), holding(slice[:1]), never, false},
		"a slice with less room":       {holding(slice[:1]), holding(slice[:1:1]), never, false},
		"a nil and an empty slice":     {holding([]int(nil)), holding([]int{}), never, false},
		"one map":                      {holding(table), holding(table), byShallow, false},
		"equal maps":                   {holding(table), holding(map[int]int{1: 2}), never, false},
		"one func":                     {fn, fn, never, false},
		"one captured func":            {holding(fn), holding(fn), never, false},
		"one cycle":                    {loop, loop, byRecursion, false},
		"equal cycles":                 {loop, ring(), never, false},
		"a slice that holds itself":    {holding(selfSlice), holding(selfSlice), byShallow, false},
		"a map that holds itself":      {holding(selfMap), holding(selfMap), byShallow, false},
	} {
		for id, want := range map[string]bool{
			"opaque": false, "shallow": c.kept == byShallow, "typed": c.typed,
			"recursive": c.kept != never, "recursive-cached": c.kept != never,
		} {
			for _, pair := range [][2]Handler{{c.a, c.b}, {c.b, c.a}} {
				if kept := editsBetween(t, id, pair[0], pair[1]) == 0; kept != want {
					t.Errorf("%s: %s keeps the handler: %v, want %v", name, id, kept, want)
				}
				wrapped := editsBetween(t, id, Binder{"", pair[0]}, Binder{"", pair[1]}) == 0
				if want := want && id != "shallow"; wrapped != want {
					t.Errorf("%s, wrapped: %s keeps the handler: %v, want %v", name, id, wrapped, want)
				}
			}
		}
	}
}

func TestTwoNilHandlersNeedNoEdit(t *testing.T) {
	for id := range comparisons {
		if got := editsBetween(t, id, nil, nil); got != 0 {
			t.Errorf("%s made %d edits", id, got)
		}
	}
}
