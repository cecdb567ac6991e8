package setter

// A Binder makes a subscriber that stores each value in a field of target.
type Binder[V any] func(target any) (func(V), error)

// An observable hands each value to its one subscriber.
type observable[V any] struct{ subscriber func(V) }

func (o *observable[V]) publish(values []V) {
	for _, value := range values {
		o.subscriber(value)
	}
}

// A feed publishes values, and moves its subscriber from one target to the next.
type feed[V any] struct {
	source  observable[V]
	bind    Binder[V]
	targets []any
	next    int
	// A binding lasts for period sets, or for ever if that is 0. The present one has left to go.
	period, left int
}

func (f *feed[V]) subscribe() (err error) {
	f.source.subscriber, err = f.bind(f.targets[f.next])
	f.next, f.left = (f.next+1)%targetCount, f.period
	return err
}

func (f *feed[V]) send(values []V) {
	for f.period > 0 && len(values) >= f.left {
		f.source.publish(values[:f.left])
		values = values[f.left:]
		if err := f.subscribe(); err != nil {
			// Set-up has bound a target just like this one.
			panic(err)
		}
	}
	f.source.publish(values)
	if f.period > 0 {
		f.left -= len(values)
	}
}
