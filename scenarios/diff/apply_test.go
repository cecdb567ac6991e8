package diff

import (
	"errors"
	"math/rand/v2"
	"testing"
)

// randomTree draws from few values, so that two trees have much in common.
func randomTree(random *rand.Rand, newHandler maker, store *Store, depth int) *node {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	n := &node{tag: pick("div", "div", "div", "div", "p"), text: pick("", "a", "é")}
	names := []string{"class", "onclick", "onchange"}
	for _, i := range random.Perm(len(names)) {
		switch random.IntN(4) {
		case 0:
			n.attrs = append(n.attrs, attr{name: names[i], value: pick("", "x")})
		case 1, 2:
			handler := newHandler(store, random.IntN(2), random.IntN(2), random.IntN(3))
			n.attrs = append(n.attrs, attr{name: names[i], handler: handler})
		}
	}
	for range random.IntN(depth + 1) {
		n.children = append(n.children, randomTree(random, newHandler, store, depth-1))
	}
	return n
}

// describeFresh describes a render that has met neither a diff nor a patch.
func describeFresh(tree *node, store *Store) string {
	new(differ).adopt(tree)
	return describe(tree, tree.handlers(), store)
}

// firstDivergence patches one DOM through many random trees. It returns the
// first that fails to match a fresh render, and the ops that were used.
func firstDivergence(t *testing.T, newHandler maker, same func(a, b Handler) bool) (got, want string, used map[op]bool) {
	t.Helper()
	store, d, dom, shown := &Store{}, differ{same: same}, &node{}, &node{}
	used = map[op]bool{}
	for seed := range uint64(1000) {
		render := func() *node { return randomTree(rand.New(rand.NewPCG(seed, 0)), newHandler, store, 4) }
		tree := render()
		edits := d.diff(shown, tree)
		for _, e := range edits {
			used[e.op] = true
		}
		if err := apply(dom, encode(nil, edits)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if got, want = describe(dom, tree.handlers(), store), describeFresh(render(), store); got != want {
			break
		}
		shown = tree
	}
	return got, want, used
}

func TestAPatchedDOMEqualsAFreshRender(t *testing.T) {
	for id, same := range comparisons {
		got, want, used := firstDivergence(t, makerOf(id), same)
		if got != want {
			t.Errorf("%s gave\n%swant\n%s", id, got, want)
		} else if len(used) != int(opTruncate) {
			t.Errorf("%s used only the ops %v", id, used)
		}
	}
}

func TestThePropertyCatchesAStaleHandler(t *testing.T) {
	if got, want, _ := firstDivergence(t, asStruct, func(_, _ Handler) bool { return true }); got == want {
		t.Error("keeping every handler went unnoticed")
	}
}

func TestBadPatchesAreRefused(t *testing.T) {
	rows, _ := generate(2, 0)
	whole := encode(nil, new(differ).diff(&node{}, list{newHandler: asStruct}.render(rows)))
	for size := 1; size < len(whole); size++ {
		if err := apply(&node{}, whole[:size]); !errors.Is(err, errMalformed) {
			t.Errorf("the first %d bytes gave %v", size, err)
		}
	}
	for name, c := range map[string]struct {
		edit edit
		want error
	}{
		"an unknown op":       {edit{op: 99}, errMalformed},
		"a missing node":      {edit{op: opSetText, target: 1}, errMisfit},
		"a missing attribute": {edit{op: opRemoveAttr, text: "class"}, errMisfit},
		"a missing child":     {edit{op: opTruncate, keep: 1}, errMisfit},
	} {
		if err := apply(&node{}, encode(nil, []edit{c.edit})); !errors.Is(err, c.want) {
			t.Errorf("%s gave %v, want %v", name, err, c.want)
		}
	}
}
