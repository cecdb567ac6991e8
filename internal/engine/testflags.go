package engine

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/result"
)

const benchFlag = "test.bench"

// ParseCPUs reads a list as in go test -cpu, and sorts it.
func ParseCPUs(list string) (cpus []int, err error) {
	const mostThreads, mostValues = 1024, 24
	for field := range strings.SplitSeq(list, ",") {
		threads, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || threads < 1 || threads > mostThreads {
			return nil, fmt.Errorf("%q is not a number of threads from 1 to %d", field, mostThreads)
		}
		cpus = append(cpus, threads)
	}
	slices.Sort(cpus)
	if cpus = slices.Compact(cpus); len(cpus) > mostValues {
		return nil, fmt.Errorf("it takes at most %d values", mostValues)
	}
	return cpus, nil
}

// takeTestFlags moves the flags of package testing whose work the engine does from the settings to the job's own fields.
func (j *Job) takeTestFlags(machine result.Machine) (err error) {
	j.Settings = maps.Clone(j.Settings)
	if bench, has := j.Settings[benchFlag]; has && j.Bench == "" {
		j.Bench = bench
	}
	if list, has := j.Settings["test.cpu"]; has && j.CPUs == nil && !machine.IsWasm() {
		if j.CPUs, err = ParseCPUs(list); err != nil {
			return fmt.Errorf("test.cpu: %w", err)
		}
	} else if has && list != "1" && machine.IsWasm() {
		return errors.New("test.cpu is for native runs: Go has one thread in a browser")
	}
	delete(j.Settings, benchFlag)
	delete(j.Settings, "test.cpu")
	for _, name := range []string{"test.run", "test.skip"} {
		if _, err := regexp.Compile(j.Settings[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// recorded is what a result keeps of the job, so that it can be run again.
func (j Job) recorded() *result.Job {
	job := result.Job{
		Settings: maps.Clone(j.Settings), Sweep: j.Sweep, Skip: j.Skip, Threads: j.CPUs, Precision: j.Precision, BudgetMs: j.BudgetMs, MemoryBytes: j.MemoryBytes,
	}
	if j.timeout() != DefaultTimeout {
		job.TimeoutMs = j.TimeoutMs
	}
	if j.Bench != "" {
		job.Settings = map[string]string{benchFlag: j.Bench}
		maps.Copy(job.Settings, j.Settings)
	}
	return &job
}
