package suite

import (
	"fmt"
	"strings"
	"testing"
)

func TestArrange(t *testing.T) {
	for ids, want := range map[string]string{
		"A B/x":                                   "[A B/x]",
		"A/n=64 A/n=4 B/n=64 B/n=4":               "[A/n=4 B/n=4] [A/n=64 B/n=64] n:[4 64] [n=4 n=64]",
		"A/n=1 A/n=2":                             "[A/n=1] [A/n=2] n:[1 2] [n=1 n=2]",
		"A/impl=map A/impl=slice":                 "[A/impl=map A/impl=slice]",
		"A/i=x/n=1 A/i=y/n=1 A/i=x/n=2":           "[A/i=x/n=1 A/i=y/n=1] [A/i=x/n=2] n:[1 2] [n=1 n=2]",
		"A/t=s B/t=s A/t=i B/t=i":                 "[A/t=s B/t=s] [A/t=i B/t=i] t:[s i] [t=s t=i]",
		"Plain A/n=1 B/n=1 A/n=2":                 "[Plain] [A/n=1 B/n=1] [A/n=2] n:[ 1 2] [no n n=1 n=2]",
		"A/n=1/t=s B/t=s/n=1 A/n=1/t=i A/n=2/t=s": "[A/n=1/t=s B/t=s/n=1] [A/n=1/t=i] [A/n=2/t=s] n:[1 1 2] [n=1/t=s n=1/t=i n=2/t=s]",
	} {
		sets, sweep := Arrange(strings.Fields(ids))
		var got []string
		for _, set := range sets {
			got = append(got, fmt.Sprint(set.IDs))
		}
		if sweep != nil {
			got = append(got, fmt.Sprintf("%s:%v %v", sweep.Param, sweep.Values, sweep.Labels))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s", ids, got)
		}
	}
}

func TestIDsAndNames(t *testing.T) {
	for name, id := range map[string]string{"BenchmarkJoin/n=4": "Join/n=4", "Benchmark": "Benchmark", "Benchmark/a": "Benchmark/a", "Benchmark_x": "_x"} {
		if IDOf(name) != id || NameOf(id) != name {
			t.Errorf("%s has the id %s, and %s the name %s", name, IDOf(name), id, NameOf(id))
		}
	}
}
