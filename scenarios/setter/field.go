package setter

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

var errNilTarget = errors.New("the target is nil")

// A Field is where a field of type V lies in one type of struct.
type Field[V any] struct {
	owner reflect.Type
	name  string
	// hops are the embedded pointers on the way, and offset counts from the last.
	hops   []hop
	offset uintptr
}

type hop struct {
	name   string
	offset uintptr
}

// Compile checks that t points to a struct with an exported field of this name,
// its own or a promoted one, whose type is exactly V.
func Compile[V any](t reflect.Type, name string) (*Field[V], error) {
	index, err := find[V](t, name)
	if err != nil {
		return nil, err
	}
	field := &Field[V]{owner: t, name: name}
	holder := t.Elem()
	for _, i := range index[:len(index)-1] {
		embedded := holder.Field(i)
		field.offset += embedded.Offset
		holder = embedded.Type
		if holder.Kind() == reflect.Pointer {
			field.hops = append(field.hops, hop{embedded.Name, field.offset})
			field.offset, holder = 0, holder.Elem()
		}
	}
	field.offset += holder.Field(index[len(index)-1]).Offset
	return field, nil
}

// In returns the field's address in target. The check of the target's type is
// what makes the pointer arithmetic safe.
func (f *Field[V]) In(target any) (*V, error) {
	if reflect.TypeOf(target) != f.owner {
		return nil, fmt.Errorf("the target is %T, not %v", target, f.owner)
	}
	base := reflect.ValueOf(target).UnsafePointer()
	if base == nil {
		return nil, errNilTarget
	}
	for _, hop := range f.hops {
		if base = *(*unsafe.Pointer)(unsafe.Add(base, hop.offset)); base == nil {
			return nil, behindNil(f.name, f.owner, hop.name)
		}
	}
	return (*V)(unsafe.Add(base, f.offset)), nil
}

// Set checks the target, and panics as a failed cast would.
func (f *Field[V]) Set(target any, value V) {
	address, err := f.In(target)
	if err != nil {
		panic(err)
	}
	*address = value
}

// lookUp makes the checks of [Compile] and [Field.In] by reflection alone.
func lookUp[V any](target any, name string) (reflect.Value, error) {
	t := reflect.TypeOf(target)
	index, err := find[V](t, name)
	if err != nil {
		return reflect.Value{}, err
	}
	pointer := reflect.ValueOf(target)
	if pointer.IsNil() {
		return reflect.Value{}, errNilTarget
	}
	field := pointer.Elem()
	for depth, i := range index {
		if field.Kind() == reflect.Pointer {
			if field.IsNil() {
				embedded := t.Elem().FieldByIndex(index[:depth])
				return reflect.Value{}, behindNil(name, t, embedded.Name)
			}
			field = field.Elem()
		}
		field = field.Field(i)
	}
	return field, nil
}

// find makes the checks that need only the type, and returns the field's index.
func find[V any](t reflect.Type, name string) ([]int, error) {
	if t == nil {
		return nil, errNilTarget
	}
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return nil, fmt.Errorf("the target is %v, not a pointer to a struct", t)
	}
	field, found := t.Elem().FieldByName(name)
	switch want := reflect.TypeFor[V](); {
	case !found:
		return nil, fmt.Errorf("%v has no field %q, or the name is ambiguous", t, name)
	case !field.IsExported():
		return nil, fmt.Errorf("field %s of %v is unexported", name, t)
	case field.Type != want:
		return nil, fmt.Errorf("field %s of %v is %v, not %v", name, t, field.Type, want)
	}
	return field.Index, nil
}

func behindNil(name string, t reflect.Type, embedded string) error {
	return fmt.Errorf("field %s of %v is behind the nil embedded pointer %s", name, t, embedded)
}
