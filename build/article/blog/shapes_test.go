package blog

import (
	"flag"
	"testing"
)

var count = flag.Int("shapes", 1000, "How many squares to add up.")

type shape interface{ area() int }

type square struct{ side int }

func (s *square) area() int { return s.side * s.side }

func sumConcrete(shapes []*square) (total int) {
	for _, s := range shapes {
		total += s.area()
	}
	return total
}

func sumGeneric[S shape](shapes []S) (total int) {
	for _, s := range shapes {
		total += s.area()
	}
	return total
}

func sumInterface(shapes []shape) (total int) {
	for _, s := range shapes {
		total += s.area()
	}
	return total
}

func squares() (concrete []*square, boxed []shape) {
	all := make([]square, *count)
	for i := range all {
		all[i].side = i
		concrete, boxed = append(concrete, &all[i]), append(boxed, &all[i])
	}
	return concrete, boxed
}

// BenchmarkConcrete knows that each shape is a *square.
func BenchmarkConcrete(b *testing.B) {
	shapes, _ := squares()
	for b.Loop() {
		sumConcrete(shapes)
	}
}

// BenchmarkGeneric calls area through a type parameter.
func BenchmarkGeneric(b *testing.B) {
	shapes, _ := squares()
	for b.Loop() {
		sumGeneric(shapes)
	}
}

// BenchmarkInterface calls area through an interface.
func BenchmarkInterface(b *testing.B) {
	_, shapes := squares()
	for b.Loop() {
		sumInterface(shapes)
	}
}
