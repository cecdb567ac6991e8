package state

import "sync"

// A Cache is safe for concurrent use. It is no sync.Map, which would box the
// keys and values and so blur what the variants allocate.
type Cache struct {
	mu     sync.RWMutex
	values map[int]int
}

func newCache() *Cache { return &Cache{values: map[int]int{}} }

// GetOrAdd returns the key's value, which factory makes if there is none. As in
// .NET, factory runs outside the lock, and the first value to be added wins.
func (c *Cache) GetOrAdd(key int, factory func(key int) int) int {
	if cached, found := c.get(key); found {
		return cached
	}
	return c.add(key, factory(key))
}

// GetOrAddWith is [Cache.GetOrAdd] for a factory that is passed its state.
func GetOrAddWith[T any](c *Cache, key int, state T, factory func(key int, state T) int) int {
	if cached, found := c.get(key); found {
		return cached
	}
	return c.add(key, factory(key, state))
}

func (c *Cache) get(key int) (cached int, found bool) {
	c.mu.RLock()
	cached, found = c.values[key]
	c.mu.RUnlock()
	return cached, found
}

func (c *Cache) add(key, made int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cached, found := c.values[key]; found {
		return cached
	}
	c.values[key] = made
	return made
}

// reset keeps the map's memory, so that filling it again allocates nothing.
func (c *Cache) reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.values)
}
