package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A row shows its label. Its value is seen only by its handler.
type row struct {
	id, value int
	label     string
}

// A maker makes a row's handler, inside this many wrappers.
type maker func(store *Store, id, value, nesting int) Handler

// A list is the component that is rendered.
type list struct {
	store      *Store
	nesting    int
	newHandler maker
}

func (l list) render(rows []row) *node {
	control, event := "input", "onchange"
	if l.nesting == 0 {
		control, event = "button", "onclick"
	}
	items := make([]*node, len(rows))
	for i, r := range rows {
		handler := l.newHandler(l.store, r.id, r.value, l.nesting)
		items[i] = &node{
			tag:   "li",
			attrs: []attr{{name: "class", value: "row"}},
			children: []*node{
				{tag: "span", text: r.label},
				{tag: control, attrs: []attr{{name: event, handler: handler}}},
			},
		}
	}
	return &node{tag: "ul", children: items}
}

// generate returns the rows before and after the update. All labels are of one
// length, so that the added row takes the same bytes in any list.
func generate(count, percentChanged int) (before, after []row) {
	random := rand.New(rand.NewPCG(1, 2))
	after = make([]row, count+1)
	for i := range after {
		after[i] = row{id: i, value: random.IntN(1000), label: fmt.Sprintf("Item %08x", random.Uint32())}
	}
	before = slices.Clone(after[:count])
	for _, i := range random.Perm(count)[:(count*percentChanged+50)/100] {
		after[i].value++
	}
	return before, after
}
