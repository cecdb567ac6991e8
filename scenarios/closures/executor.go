package closures

import "sync"

const (
	// workerCount is fixed, so that every machine does the same work.
	workerCount = 4
	// backlog is how many tasks may wait for a worker.
	backlog = 256
)

// An Executor runs tasks of type T for one goroutine, and keeps none that has run.
type Executor[T any] interface {
	// Go hands over a task, which runs by the time that Wait returns.
	Go(task T)
	Wait()
}

// NewExecutor starts the chosen kind of executor, which passes each task to run.
// It lasts until the workload is closed.
func NewExecutor[T any](env *Env, run func(T)) Executor[T] {
	switch env.executor {
	case "workers":
		w := startWorkers(run)
		env.stops = append(env.stops, w.stop)
		return w
	case "goroutines":
		return &goroutines[T]{run: run}
	default:
		return &queue[T]{run: run, tasks: make([]T, 0, env.Tasks)}
	}
}

// call runs a task that is a plain func.
func call(task func()) { task() }

// A queue runs its tasks on the goroutine that waits, so that no scheduler is timed.
type queue[T any] struct {
	run   func(T)
	tasks []T
}

func (q *queue[T]) Go(task T) { q.tasks = append(q.tasks, task) }

func (q *queue[T]) Wait() {
	for _, task := range q.tasks {
		q.run(task)
	}
	clear(q.tasks) // Or the queue itself would keep the objects alive.
	q.tasks = q.tasks[:0]
}

type workers[T any] struct {
	tasks            chan T
	pending, running sync.WaitGroup
}

func startWorkers[T any](run func(T)) *workers[T] {
	w := &workers[T]{tasks: make(chan T, backlog)}
	for range workerCount {
		w.running.Go(func() {
			for task := range w.tasks {
				run(task)
				w.pending.Done()
			}
		})
	}
	return w
}

func (w *workers[T]) Go(task T) {
	w.pending.Add(1)
	w.tasks <- task
}

func (w *workers[T]) Wait() { w.pending.Wait() }

func (w *workers[T]) stop() {
	close(w.tasks)
	w.running.Wait()
}

type goroutines[T any] struct {
	run     func(T)
	pending sync.WaitGroup
}

func (g *goroutines[T]) Go(task T) {
	g.pending.Add(1)
	go g.finish(task) // WaitGroup.Go would wrap the task in one more closure.
}

func (g *goroutines[T]) finish(task T) {
	g.run(task)
	g.pending.Done()
}

func (g *goroutines[T]) Wait() { g.pending.Wait() }
