package diff

import (
	"errors"
	"slices"
)

var errMisfit = errors.New("the patch was made for another tree")

// apply is the client's side: it decodes a patch and edits the DOM in place.
func apply(dom *node, patch []byte) error {
	edits, err := decode(patch)
	if err != nil {
		return err
	}
	// Targets count the nodes as they stand before the first edit.
	var nodes []*node
	dom.walk(func(n *node) { nodes = append(nodes, n) })
	for _, e := range edits {
		if e.target >= uint32(len(nodes)) {
			return errMisfit
		}
		if err := e.applyTo(nodes[e.target]); err != nil {
			return err
		}
	}
	return nil
}

func (e edit) applyTo(n *node) error {
	switch e.op {
	case opReplace:
		*n = *e.node
	case opSetText:
		n.text = e.text
	case opSetAttr:
		if at := n.find(e.attr.name); at >= 0 {
			n.attrs[at] = *e.attr
		} else {
			n.attrs = append(n.attrs, *e.attr)
		}
	case opRemoveAttr:
		at := n.find(e.text)
		if at < 0 {
			return errMisfit
		}
		n.attrs = slices.Delete(n.attrs, at, at+1)
	case opAppend:
		n.children = append(n.children, e.node)
	case opTruncate:
		if e.keep > uint32(len(n.children)) {
			return errMisfit
		}
		n.children = n.children[:e.keep]
	}
	return nil
}
