package diff

type op byte

const (
	opReplace op = iota + 1
	opSetText
	opSetAttr
	opRemoveAttr
	opAppend
	opTruncate
)

// An edit changes one node. Its op says which of the fields after target counts.
type edit struct {
	op op
	// target is the node's place in the old tree, in document order.
	target uint32
	keep   uint32
	text   string
	attr   *attr
	node   *node
}

// A differ finds the edits between two renders. It pairs children by position.
type differ struct {
	same   func(a, b Handler) bool
	lastID uint32
	// visited counts the old tree's nodes that have been passed.
	visited uint32
	edits   []edit
}

// diff returns edits that are valid until its next call. It leaves before as it
// is, and gives each handler in after an id.
func (d *differ) diff(before, after *node) []edit {
	d.visited, d.edits = 0, d.edits[:0]
	d.diffNode(before, after)
	return d.edits
}

func (d *differ) diffNode(before, after *node) {
	target := d.visited
	if before.tag != after.tag {
		d.skip(before)
		d.edits = append(d.edits, edit{op: opReplace, target: target, node: d.adopt(after)})
		return
	}
	d.visited++
	if before.text != after.text {
		d.edits = append(d.edits, edit{op: opSetText, target: target, text: after.text})
	}
	d.diffAttrs(target, before, after)
	d.diffChildren(target, before.children, after.children)
}

func (d *differ) diffAttrs(target uint32, before, after *node) {
	for _, old := range before.attrs {
		if after.find(old.name) < 0 {
			d.edits = append(d.edits, edit{op: opRemoveAttr, target: target, text: old.name})
		}
	}
	for i := range after.attrs {
		a := &after.attrs[i]
		if at := before.find(a.name); at >= 0 && d.unchanged(&before.attrs[at], a) {
			// The client keeps the old id, so the old handler goes on answering.
			*a = before.attrs[at]
			continue
		}
		d.register(a)
		d.edits = append(d.edits, edit{op: opSetAttr, target: target, attr: a})
	}
}

func (d *differ) unchanged(a, b *attr) bool {
	if a.handler == nil || b.handler == nil {
		return a.handler == nil && b.handler == nil && a.value == b.value
	}
	return d.same(a.handler, b.handler)
}

func (d *differ) diffChildren(target uint32, before, after []*node) {
	shared := min(len(before), len(after))
	for i := range shared {
		d.diffNode(before[i], after[i])
	}
	for _, removed := range before[shared:] {
		d.skip(removed)
	}
	if len(before) > shared {
		d.edits = append(d.edits, edit{op: opTruncate, target: target, keep: uint32(shared)})
	}
	for _, added := range after[shared:] {
		d.edits = append(d.edits, edit{op: opAppend, target: target, node: d.adopt(added)})
	}
}

func (d *differ) skip(tree *node) { tree.walk(func(*node) { d.visited++ }) }

// adopt registers every handler in a tree that is new to the client.
func (d *differ) adopt(tree *node) *node {
	tree.walk(func(n *node) {
		for i := range n.attrs {
			d.register(&n.attrs[i])
		}
	})
	return tree
}

func (d *differ) register(a *attr) {
	if a.handler != nil {
		d.lastID++
		a.handlerID = d.lastID
	}
}
