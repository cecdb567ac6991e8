package closures

import "math/rand/v2"

const bodyBytes = 1024

// An Object is what the handlers work on.
type Object struct {
	// results has a slot for each handler, so that no two tasks write to the same one.
	results []uint64
	// body gives the object a size that is worth freeing.
	body *[bodyBytes]byte
}

// A Handler does very little, so that the cost of starting its task shows.
type Handler struct {
	slot   int
	factor uint64
}

// The arguments that bring a job, with its two pointers, to each size.
type (
	args32  = [2]uint64
	args64  = [6]uint64
	args128 = [14]uint64
	args256 = [30]uint64
)

// Args is the part of a job whose size varies.
type Args interface {
	args32 | args64 | args128 | args256
}

// A Job is the state of one task.
type Job[A Args] struct {
	object  *Object
	handler *Handler
	args    A
}

// Run folds the arguments into the object's result, so a job that is lost or run twice shows.
func (j Job[A]) Run() {
	result := &j.object.results[j.handler.slot]
	*result = (*result + j.args[0] + j.args[len(j.args)-1]) * j.handler.factor
}

// newJobs makes the objects and the handlers, and a job for each pair.
func newJobs[A Args](objects, handlerCount int) []Job[A] {
	random := rand.New(rand.NewPCG(1, 2))
	handlers := make([]Handler, handlerCount)
	for i := range handlers {
		handlers[i] = Handler{slot: i, factor: random.Uint64() | 1}
	}
	jobs := make([]Job[A], 0, objects*handlerCount)
	for range objects {
		object := &Object{results: make([]uint64, handlerCount), body: new([bodyBytes]byte)}
		for i := range handlers {
			job := Job[A]{object: object, handler: &handlers[i]}
			for word := range len(job.args) {
				job.args[word] = random.Uint64()
			}
			jobs = append(jobs, job)
		}
	}
	return jobs
}

func checksum[A Args](jobs []Job[A]) uint64 {
	const fnvPrime = 1099511628211
	var sum uint64
	for _, job := range jobs {
		sum = (sum ^ job.object.results[job.handler.slot]) * fnvPrime
	}
	return sum
}
