package diff

import "encoding/binary"

// encode appends a patch to out. Each edit is an op byte, a target, and what
// that op needs. Targets and ids take four bytes, so that an edit's size does
// not depend on the tree's. Lengths are varints.
func encode(out []byte, edits []edit) []byte {
	for _, e := range edits {
		out = binary.LittleEndian.AppendUint32(append(out, byte(e.op)), e.target)
		switch e.op {
		case opReplace, opAppend:
			out = appendNode(out, e.node)
		case opSetText, opRemoveAttr:
			out = appendString(out, e.text)
		case opSetAttr:
			out = appendAttr(out, e.attr)
		case opTruncate:
			out = binary.LittleEndian.AppendUint32(out, e.keep)
		}
	}
	return out
}

func appendNode(out []byte, n *node) []byte {
	out = appendString(appendString(out, n.tag), n.text)
	out = appendLength(out, len(n.attrs))
	for i := range n.attrs {
		out = appendAttr(out, &n.attrs[i])
	}
	out = appendLength(out, len(n.children))
	for _, child := range n.children {
		out = appendNode(out, child)
	}
	return out
}

func appendAttr(out []byte, a *attr) []byte {
	out = appendString(appendString(out, a.name), a.value)
	return binary.LittleEndian.AppendUint32(out, a.handlerID)
}

func appendString(out []byte, s string) []byte { return append(appendLength(out, len(s)), s...) }

func appendLength(out []byte, length int) []byte { return binary.AppendUvarint(out, uint64(length)) }
