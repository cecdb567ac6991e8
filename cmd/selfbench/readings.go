package main

import (
	"bytes"
	"errors"
	"regexp"

	"golang.org/x/perf/benchfmt"
)

// A reading is one line of go test's output, by unit.
type reading map[string]float64

var procsSuffix = regexp.MustCompile(`-\d+$`)

// readingsOf uses benchstat's reader, and files each line under the id that Benchpad gives its benchmark.
func readingsOf(goTestOutput []byte) map[string][]reading {
	readings := map[string][]reading{}
	for reader := benchfmt.NewReader(bytes.NewReader(goTestOutput), ""); reader.Scan(); {
		if line, isResult := reader.Result().(*benchfmt.Result); isResult {
			id, figures := procsSuffix.ReplaceAllString(line.Name.String(), ""), reading{}
			for _, value := range line.Values {
				figures[value.Unit] = value.Value
			}
			readings[id] = append(readings[id], figures)
		}
	}
	if len(readings) == 0 {
		check(errors.New("go test gave no results:\n" + string(goTestOutput)))
	}
	return readings
}

// samplesByName gives the nanoseconds of each reading.
func samplesByName(goTestOutput []byte) map[string][]float64 {
	samples := map[string][]float64{}
	for id, readings := range readingsOf(goTestOutput) {
		for _, r := range readings {
			samples[id] = append(samples[id], r["sec/op"]*1e9)
		}
	}
	return samples
}
