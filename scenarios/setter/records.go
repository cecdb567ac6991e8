package setter

import "errors"

// fieldName is all that most variants know of the field.
const fieldName = "Value"

var errUnknownTarget = errors.New("the target is not a record")

// A Reading is the value when it is a struct.
type Reading struct {
	Sensor    string
	Time, Raw int
}

// A ValueSetter has a field called Value.
type ValueSetter[V any] interface{ SetValue(V) }

// Record1 is a target with one field.
type Record1[V any] struct{ Value V }

// Record8 is a target with 8 fields.
type Record8[V any] struct {
	F01, F02, F03, F04, F05, F06, F07 int

	Value V
}

// Record64 is a target with 64 fields.
type Record64[V any] struct {
	F01, F02, F03, F04, F05, F06, F07, F08, F09 int
	F10, F11, F12, F13, F14, F15, F16, F17, F18 int
	F19, F20, F21, F22, F23, F24, F25, F26, F27 int
	F28, F29, F30, F31, F32, F33, F34, F35, F36 int
	F37, F38, F39, F40, F41, F42, F43, F44, F45 int
	F46, F47, F48, F49, F50, F51, F52, F53, F54 int
	F55, F56, F57, F58, F59, F60, F61, F62, F63 int

	Value V
}

// SetValue implements [ValueSetter].
func (r *Record1[V]) SetValue(value V) { r.Value = value }

// SetValue implements [ValueSetter].
func (r *Record8[V]) SetValue(value V) { r.Value = value }

// SetValue implements [ValueSetter].
func (r *Record64[V]) SetValue(value V) { r.Value = value }

// newRecord returns a target, and the field in it that is to be set.
func newRecord[V any](fields int) (target any, field *V) {
	switch fields {
	case 1:
		record := new(Record1[V])
		return record, &record.Value
	case 8:
		record := new(Record8[V])
		return record, &record.Value
	default:
		record := new(Record64[V])
		return record, &record.Value
	}
}
