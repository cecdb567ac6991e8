package diff

import (
	"encoding/binary"
	"errors"
)

var errMalformed = errors.New("the patch is malformed")

// decode is the inverse of encode, except that handlers arrive as ids alone.
func decode(patch []byte) ([]edit, error) {
	r := reader{rest: patch}
	var edits []edit
	for len(r.rest) > 0 {
		e := edit{op: op(r.take(1)[0]), target: r.uint32()}
		switch e.op {
		case opReplace, opAppend:
			e.node = r.node()
		case opSetText, opRemoveAttr:
			e.text = r.string()
		case opSetAttr:
			e.attr = new(r.attr())
		case opTruncate:
			e.keep = r.uint32()
		default:
			r.fail()
		}
		edits = append(edits, e)
	}
	if r.failed {
		return nil, errMalformed
	}
	return edits, nil
}

// A reader gives zeros once it has failed, so that it needs checking only at the end.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail() { r.rest, r.failed = nil, true }

func (r *reader) take(count int) []byte {
	if count > len(r.rest) {
		r.fail()
		return make([]byte, count)
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) uint32() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }

// length refuses a count of more things than there are bytes left.
func (r *reader) length() int {
	length, size := binary.Uvarint(r.rest)
	if size <= 0 || length > uint64(len(r.rest)-size) {
		r.fail()
		return 0
	}
	r.take(size)
	return int(length)
}

func (r *reader) string() string { return string(r.take(r.length())) }

func (r *reader) attr() attr { return attr{name: r.string(), value: r.string(), handlerID: r.uint32()} }

func (r *reader) node() *node {
	n := &node{tag: r.string(), text: r.string()}
	for range r.length() {
		n.attrs = append(n.attrs, r.attr())
	}
	for range r.length() {
		n.children = append(n.children, r.node())
	}
	return n
}
