package diff

import (
	"math"
	"reflect"
)

// A comparer takes two values of one type, and reports whether either can stand in for the other.
type comparer func(a, b reflect.Value) bool

// sameType is false if either value came from a nil interface, which has no type.
func sameType(a, b reflect.Value) bool {
	return a.IsValid() && b.IsValid() && a.Type() == b.Type()
}

func bothNil(a, b reflect.Value) bool { return !a.IsValid() && !b.IsValid() }

// byKind returns the comparer for a captured value that is not looked into.
// References are compared by identity: equal contents may part ways later.
func byKind(kind reflect.Kind) comparer {
	switch kind {
	case reflect.Bool:
		return func(a, b reflect.Value) bool { return a.Bool() == b.Bool() }
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return func(a, b reflect.Value) bool { return a.Int() == b.Int() }
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return func(a, b reflect.Value) bool { return a.Uint() == b.Uint() }
	case reflect.String:
		return func(a, b reflect.Value) bool { return a.String() == b.String() }
	case reflect.Float32, reflect.Float64:
		return sameFloat
	case reflect.Pointer, reflect.Map, reflect.Chan:
		return sameAddress
	case reflect.Slice:
		return sameSlice
	}
	return func(_, _ reflect.Value) bool { return false }
}

// sameFloat tells 0 from -0, as a handler could. A NaN is never the same.
func sameFloat(a, b reflect.Value) bool {
	x, y := a.Float(), b.Float()
	return x == y && math.Signbit(x) == math.Signbit(y)
}

func sameAddress(a, b reflect.Value) bool { return a.UnsafePointer() == b.UnsafePointer() }

func sameSlice(a, b reflect.Value) bool {
	return sameAddress(a, b) && a.Len() == b.Len() && a.Cap() == b.Cap()
}

// fieldByField makes a struct's comparer out of those of its fields.
func fieldByField(fields []comparer) comparer {
	return func(a, b reflect.Value) bool {
		for i, same := range fields {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	}
}
