package pipeline

import (
	"math/rand/v2"

	"benchpad/scenarios"
)

// A pass is sized in rounds of hashing, so that it takes about as long at any depth and work.
const (
	roundsPerPass = 80_000
	// roundsPerStep stands for a step that does no extra work.
	roundsPerStep = 20
)

func setup(build func(*Plan) Pipeline) func(scenarios.Input) (scenarios.Workload, error) {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		random := rand.New(rand.NewPCG(1, 2))
		steps, rounds := depth.In(in.Values), work.In(in.Values)
		plan := newPlan(random, steps, rounds, handlers[ending.In(in.Values)])
		if phase.In(in.Values) == "build" {
			return building(build, plan, newMessages(random, steps, 0)), nil
		}
		return running(build(plan), newMessages(random, steps, rounds)), nil
	}
}

func running(pipeline Pipeline, messages []Message) scenarios.Workload {
	return scenarios.Workload{
		Ops: len(messages),
		Pass: func() {
			for i := range messages {
				send(pipeline, &messages[i])
			}
		},
		Checksum: func() uint64 { return checksum(messages) },
	}
}

// building times only the builds. Its checksum then tries each pipeline on a message.
func building(build func(*Plan) Pipeline, plan *Plan, messages []Message) scenarios.Workload {
	pipelines := make([]Pipeline, len(messages))
	return scenarios.Workload{
		Ops: len(pipelines),
		Pass: func() {
			for i := range pipelines {
				pipelines[i] = build(plan)
			}
		},
		Checksum: func() uint64 {
			for i, pipeline := range pipelines {
				send(pipeline, &messages[i])
			}
			return checksum(messages)
		},
	}
}

// send is the host, which outlives a failed message and notes how each one ended.
func send(pipeline Pipeline, message *Message) {
	const returned, panicked = 1, 2
	defer func() {
		if cause := recover(); cause == any(errRejected) {
			message.note(panicked)
		} else if cause != nil {
			panic(cause) // A bug, and not the chosen ending.
		}
	}()
	message.Trail = 0
	message.noteOutcome(returned, pipeline(Raw{Message: message}))
}

// newPlan puts the stage in the middle, and has the types of behaviour take turns on each side.
func newPlan(random *rand.Rand, steps, rounds int, handle Next[Decoded]) *Plan {
	newChore := func() chore { return chore{key: random.Uint64(), rounds: rounds} }
	plan := &Plan{Stage: &decode{newChore()}, Handle: handle}
	for i := range steps / 2 {
		c := newChore()
		kinds := []Behaviour[Raw, Raw]{&audit{c}, &stamp{c}}
		plan.Raw = append(plan.Raw, kinds[i%len(kinds)])
	}
	for i := range (steps - 1) / 2 {
		c := newChore()
		kinds := []Behaviour[Decoded, Decoded]{&validate{c}, &surcharge{c}, &transact{c}}
		plan.Decoded = append(plan.Decoded, kinds[i%len(kinds)])
	}
	return plan
}

// newMessages makes only valid orders, so that every message goes the full depth.
func newMessages(random *rand.Rand, steps, rounds int) []Message {
	messages := make([]Message, max(1, roundsPerPass/(steps*(roundsPerStep+rounds))))
	for i := range messages {
		quantity, price := 1+random.Uint64N(100), random.Uint64N(10_000)
		messages[i].Body = quantity<<32 | price
	}
	return messages
}

func checksum(messages []Message) uint64 {
	var sum uint64
	for _, message := range messages {
		sum = mix(sum, message.Trail)
	}
	return sum
}
