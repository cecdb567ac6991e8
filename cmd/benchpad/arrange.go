package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"benchpad/internal/result"
)

// An arrangeFlag is the value of --arrange.
type arrangeFlag struct{ chosen result.Arrangement }

func (f *arrangeFlag) addTo(flags *pflag.FlagSet) {
	flags.Var(f, "arrange", "rank the rows as rivals, or list them as a suite (default: a guess from the code and the names)")
}

func (f *arrangeFlag) String() string { return string(f.chosen) }

func (f *arrangeFlag) Type() string { return "rivals|suite" }

func (f *arrangeFlag) Set(text string) error {
	if f.chosen = result.Arrangement(text); !slices.Contains(result.Arrangements, f.chosen) {
		return errors.New("use rivals or suite")
	}
	return nil
}

// A cpuFlag is the value of --cpu, in rising order.
type cpuFlag []int

func (f *cpuFlag) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(*f)), "[]"), " ", ",")
}

func (f *cpuFlag) Type() string { return "1,2,4" }

func (f *cpuFlag) Set(text string) error {
	const mostThreads, mostValues = 1024, 24
	for field := range strings.SplitSeq(text, ",") {
		threads, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || threads < 1 || threads > mostThreads {
			return fmt.Errorf("%q is not a number of threads from 1 to %d", field, mostThreads)
		}
		*f = append(*f, threads)
	}
	slices.Sort(*f)
	if *f = slices.Compact(*f); len(*f) > mostValues {
		return fmt.Errorf("it takes at most %d values", mostValues)
	}
	return nil
}
