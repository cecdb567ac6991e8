package diff

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"benchpad/scenarios"
)

// setup makes a variant whose pass is one update. Every pass starts from the
// same old tree, so the list does not grow.
func setup(newHandler maker, same func(a, b Handler) bool) func(scenarios.Input) (scenarios.Workload, error) {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		before, after := generate(rowCount.In(in.Values), changed.In(in.Values))
		component := list{store: &Store{}, nesting: nesting.In(in.Values), newHandler: newHandler}
		d := &differ{same: same}
		shown := component.render(before)
		firstPatch := encode(nil, d.diff(&node{}, shown))
		lastShownID := d.lastID

		var tree *node
		var patch []byte
		return scenarios.Workload{
			Ops: 1,
			Pass: func() {
				d.lastID = lastShownID
				tree = component.render(after)
				patch = encode(patch[:0], d.diff(shown, tree))
			},
			Checksum: func() uint64 { return checksum(tree, component.store, firstPatch, patch) },
			Measure: func() map[string]float64 {
				return map[string]float64{patchBytes: float64(len(patch)), editCount: float64(len(d.edits))}
			},
		}, nil
	}
}

// checksum digests the page that the patches build, since they themselves differ by design.
func checksum(tree *node, store *Store, patches ...[]byte) uint64 {
	dom := &node{}
	for _, patch := range patches {
		if err := apply(dom, patch); err != nil {
			panic(err)
		}
	}
	digest := fnv.New64a()
	digest.Write([]byte(describe(dom, tree.handlers(), store)))
	return digest.Sum64()
}

// describe writes out all that a user could tell about a DOM: its content, and
// the effect of firing each handler. That leaves out ids and the order of attributes.
func describe(dom *node, handlers map[uint32]Handler, store *Store) string {
	// Each wrapper takes off one sign, so the effect shows how many there are.
	in := strings.Repeat(currency, nesting.Max) + "42"
	byName := func(a, b attr) int { return strings.Compare(a.name, b.name) }
	var out strings.Builder
	dom.walk(func(n *node) {
		fmt.Fprintf(&out, "%s %q %d", n.tag, n.text, len(n.children))
		for _, a := range slices.SortedFunc(slices.Values(n.attrs), byName) {
			fmt.Fprintf(&out, " %s=%q", a.name, a.value)
			if a.handlerID != 0 {
				store.log = nil
				handlers[a.handlerID].Invoke(in)
				fmt.Fprint(&out, store.log)
			}
		}
		out.WriteByte('\n')
	})
	return out.String()
}
