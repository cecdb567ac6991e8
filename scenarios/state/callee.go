package state

// A Site is where a callback is handed over, with state of type T.
type Site[T any] struct {
	// key is the argument of the present call.
	key int
	// cache is nil at a plain call.
	cache *Cache

	// These hold what was last kept.
	closure  func(key int) int
	callback func(key int, state T) int
	state    T
}

// none is the state of a callback that is passed none.
type none struct{}

// keeps stores the callback, which makes it escape.
func keeps(s *Site[none], callback func(int) int) int {
	s.closure = callback
	return calls(s, callback)
}

// calls lets go of the callback when it returns.
//
//go:noinline
func calls(s *Site[none], callback func(int) int) int {
	if s.cache != nil {
		return s.cache.GetOrAdd(s.key, callback)
	}
	return callback(s.key)
}

// keepsWith stores the callback and its state.
func keepsWith[T any](
	s *Site[T], state T, callback func(int, T) int,
) int {
	s.callback, s.state = callback, state
	return callsWith(s, state, callback)
}

// callsWith keeps nothing, but for all the compiler knows
// the callback keeps the state.
//
//go:noinline
func callsWith[T any](
	s *Site[T], state T, callback func(int, T) int,
) int {
	if s.cache != nil {
		return GetOrAddWith(s.cache, s.key, state, callback)
	}
	return callback(s.key, state)
}
