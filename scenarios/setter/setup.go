package setter

import (
	"math/rand/v2"
	"reflect"
	"strconv"

	"benchpad/scenarios"
)

const (
	setsPerPass = 2000
	targetCount = 4
)

type (
	setupFunc = func(scenarios.Input) (scenarios.Workload, error)
	// An uncheckedFunc leaves all its work, and so any failure, to each set.
	uncheckedFunc[V any] = func(target any, name string) func(V)
	// A targetFunc does all its work at each binding.
	targetFunc[V any] = func(target any, name string) (func(V), error)
	// A typeFunc does some of it once for the type, which is not timed.
	typeFunc[V any] = func(t reflect.Type, name string) (Binder[V], error)
)

func unchecked(ofString uncheckedFunc[string], ofInt uncheckedFunc[int], ofStruct uncheckedFunc[Reading]) setupFunc {
	return perTarget(neverFails(ofString), neverFails(ofInt), neverFails(ofStruct))
}

func neverFails[V any](bind uncheckedFunc[V]) targetFunc[V] {
	return func(target any, name string) (func(V), error) { return bind(target, name), nil }
}

func perTarget(ofString targetFunc[string], ofInt targetFunc[int], ofStruct targetFunc[Reading]) setupFunc {
	return perType(unprepared(ofString), unprepared(ofInt), unprepared(ofStruct))
}

func unprepared[V any](bind targetFunc[V]) typeFunc[V] {
	return func(_ reflect.Type, name string) (Binder[V], error) {
		return func(target any) (func(V), error) { return bind(target, name) }, nil
	}
}

func perType(ofString typeFunc[string], ofInt typeFunc[int], ofStruct typeFunc[Reading]) setupFunc {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		switch valueType.In(in.Values) {
		case "string":
			return workload(in.Values, ofString, strconv.Itoa, digestString)
		case "int":
			return workload(in.Values, ofInt, func(n int) int { return n }, func(n int) uint64 { return uint64(n) })
		default:
			return workload(in.Values, ofStruct, newReading, digestReading)
		}
	}
}

func workload[V any](settings scenarios.Values, prepare typeFunc[V], newValue func(int) V, digest func(V) uint64) (scenarios.Workload, error) {
	targets, fields := make([]any, targetCount), make([]*V, targetCount)
	for i := range targets {
		targets[i], fields[i] = newRecord[V](fieldCount.In(settings))
	}
	bind, err := prepare(reflect.TypeOf(targets[0]), fieldName)
	if err != nil {
		return scenarios.Workload{}, err
	}
	f := &feed[V]{bind: bind, targets: targets, period: rebind.In(settings)}
	if err := f.subscribe(); err != nil {
		return scenarios.Workload{}, err
	}
	values := generate(newValue)
	// A pass leaves only its last values behind, so the checksum goes on to
	// repeat it one set at a time, and reads every target in between.
	checksum := func() (sum uint64) {
		for i := range values {
			for _, field := range fields {
				sum = mix(sum, digest(*field))
			}
			f.send(values[i : i+1])
		}
		return sum
	}
	return scenarios.Workload{Ops: len(values), Pass: func() { f.send(values) }, Checksum: checksum}, nil
}

func generate[V any](newValue func(int) V) []V {
	random := rand.NewPCG(1, 0)
	values := make([]V, setsPerPass)
	for i := range values {
		// Go boxes an integer under 256 for free, which would flatter reflection.
		values[i] = newValue(256 + int(random.Uint64()>>40))
	}
	return values
}

func newReading(n int) Reading { return Reading{Sensor: strconv.Itoa(n), Time: n / 7, Raw: n % 1000} }

func digestReading(r Reading) uint64 {
	return mix(mix(digestString(r.Sensor), uint64(r.Time)), uint64(r.Raw))
}

func digestString(s string) (sum uint64) {
	for _, r := range s {
		sum = mix(sum, uint64(r))
	}
	return sum
}

// mix multiplies by FNV's prime, so that order counts.
func mix(sum, next uint64) uint64 { return sum*1099511628211 + next }
