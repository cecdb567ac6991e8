package diff

import "slices"

// A node is an element. The server's virtual DOM and the client's DOM are both made of them.
type node struct {
	tag, text string
	attrs     []attr
	children  []*node
}

// An attr holds either a value or a handler. As in Blazor, the handler stays on
// the server, and the client knows it only by its id, which is never 0.
type attr struct {
	name, value string
	handler     Handler
	handlerID   uint32
}

// find returns the index of the attribute with this name, or -1.
func (n *node) find(name string) int {
	return slices.IndexFunc(n.attrs, func(a attr) bool { return a.name == name })
}

// walk visits n and all below it, in document order.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}

// handlers returns the tree's handlers by id, for the server to dispatch events to.
func (n *node) handlers() map[uint32]Handler {
	byID := map[uint32]Handler{}
	n.walk(func(n *node) {
		for _, a := range n.attrs {
			if a.handler != nil {
				byID[a.handlerID] = a.handler
			}
		}
	})
	return byID
}
