package closures

import (
	"runtime"
	"slices"
	"sync"
	"testing"
)

func TestABusyClosureKeepsEachCallersValue(t *testing.T) {
	var got []int
	closure := NewClosure(func(value int) { got = append(got, value) })
	first, second := closure.Prepare(1), closure.Prepare(2)
	closure.Clear()
	second()
	first()
	closure.Prepare(3)()
	if want := []int{2, 1, 3}; !slices.Equal(got, want) {
		t.Errorf("ran with %v, want %v", got, want)
	}
}

func TestTheValueStaysUntilClear(t *testing.T) {
	closure := NewClosure(func(*int) {})
	closure.Prepare(new(int))()
	if closure.value == nil {
		t.Error("the value went before Clear")
	}
	if closure.Clear(); closure.value != nil {
		t.Error("Clear kept the value")
	}
}

func TestCallingAPreparedFuncTwicePanics(t *testing.T) {
	calls := 0
	run := NewClosure(func(int) { calls++ }).Prepare(1)
	run()
	defer func() {
		if recover() == nil || calls != 1 {
			t.Errorf("no panic, or the action ran %d times", calls)
		}
	}()
	run()
}

func TestAPanicInTheActionLeavesTheClosureIdle(t *testing.T) {
	closure := NewClosure(func(int) { panic("failed") })
	defer func() {
		if recover() == nil || closure.busy.Load() {
			t.Error("the panic was lost, or the closure is still claimed")
		}
	}()
	closure.Prepare(1)()
}

// Under -race, this also shows that no two goroutines touch the value at once.
func TestManyGoroutinesShareOneClosure(t *testing.T) {
	type request struct {
		round int
		reply chan int
	}
	closure := NewClosure(func(r request) { r.reply <- r.round })
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			reply := make(chan int, 1)
			for round := range 2000 {
				run := closure.Prepare(request{round, reply})
				runtime.Gosched() // Let the others in, even on one thread.
				var task sync.WaitGroup
				task.Go(run)
				task.Wait()
				if len(reply) != 1 || <-reply != round {
					t.Errorf("round %d ran with another caller's value", round)
					return
				}
				closure.Clear()
			}
		})
	}
	callers.Wait()
	if closure.value != (request{}) {
		t.Error("every caller has cleared, but a value is left")
	}
}
