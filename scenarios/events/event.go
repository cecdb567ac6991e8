package events

// Kind is the tag that tells the event types apart.
type Kind uint8

// An Event is anything that a window can raise.
type Event interface {
	Kind() Kind
	AddTo(*Total)
}

// Tagged is an event as it is queued, with its tag stored beside it.
type Tagged struct {
	Kind  Kind
	Event Event
}

// Union is an event as a plain value: the tag says what the payload means.
type Union struct {
	Kind    Kind
	Payload float32
}

// Total is what every handler adds to.
type Total struct{ Sum float64 }

// Add is all the work that an event causes.
func (t *Total) Add(value float32) { t.Sum += float64(value) }
