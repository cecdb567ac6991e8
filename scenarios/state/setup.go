package state

import (
	"math/rand/v2"

	"benchpad/scenarios"
)

const (
	callsPerPass = 8192
	keyCount     = 64
)

// Every call has the same state, or constant could not do the same work.
const (
	large = 1_000_000
	small = 42
)

// Go has no constant structs, but a package's variable is not captured either.
var order = Order{Quantity: 3, Price: 1999, Shipping: 450, Discount: 100}

// An Order is the state when it is a struct.
type Order struct{ Quantity, Price, Shipping, Discount int }

// Total reads every field.
func (o Order) Total() int { return o.Quantity*o.Price + o.Shipping - o.Discount }

type setupFunc = func(scenarios.Input) (scenarios.Workload, error)

// A caller is given state of type V, and hands it over as T.
type caller[T, V any] = func(*Site[T], V) int

func byCallee(ifKeeps, ifCalls setupFunc) setupFunc {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		if callee.In(in.Values) == "keeps" {
			return ifKeeps(in)
		}
		return ifCalls(in)
	}
}

func byValue[T, U any](ifLarge, ifSmall caller[T, int], ifStruct caller[U, Order]) setupFunc {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		switch value.In(in.Values) {
		case "large":
			return workload(in.Values, ifLarge, large), nil
		case "small":
			return workload(in.Values, ifSmall, small), nil
		default:
			return workload(in.Values, ifStruct, order), nil
		}
	}
}

func workload[T, V any](settings scenarios.Values, call caller[T, V], state V) scenarios.Workload {
	s := new(Site[T])
	if site.In(settings) == "get-or-add" {
		s.cache = newCache()
	}
	keys := drawKeys()
	var sum uint64
	pass := func() { sum = callEach(s, keys, call, state) }
	return scenarios.Workload{Ops: len(keys), Pass: pass, Checksum: func() uint64 { return sum }}
}

// callEach stays out of line so that the compiler cannot see the state: it
// would box a constant for free.
//
//go:noinline
func callEach[T, V any](s *Site[T], keys []int, call caller[T, V], state V) (sum uint64) {
	if s.cache != nil {
		// Every pass has the same misses as the one that the checksum proves.
		s.cache.reset()
	}
	for _, key := range keys {
		s.key = key
		sum += uint64(call(s, state))
	}
	return sum
}

func drawKeys() []int {
	random := rand.NewPCG(1, 0)
	keys := make([]int, callsPerPass)
	for i := range keys {
		keys[i] = int(random.Uint64() % keyCount)
	}
	return keys
}
