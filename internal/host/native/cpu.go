package native

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"benchpad/internal/runner/profiler"
	"benchpad/internal/runner/protocol"
)

// readCPU turns a runner's CPU profile into stacks, without those of the profiler and of a stopped timer.
func readCPU(sent protocol.Profile, depth int) (protocol.Profile, error) {
	parsed, err := profile.Parse(base64.NewDecoder(base64.StdEncoding, strings.NewReader(sent.Pprof)))
	if err != nil {
		return protocol.Profile{}, fmt.Errorf("sent an unreadable profile: %w", err)
	}
	table := profiler.NewTable(sent.OwnFile, depth)
	for _, sample := range parsed.Sample {
		var frames []protocol.Frame
		for _, location := range sample.Location {
			for _, line := range location.Line {
				frames = append(frames, protocol.Frame{Function: line.Function.Name, File: line.Function.Filename, Line: int(line.Line)})
			}
		}
		// A goroutine keeps the label that it started with, so the label counts only on the benchmark's own.
		isUntimed := sample.Label[profiler.UntimedLabel] != nil && slices.ContainsFunc(frames, profiler.IsHarness)
		isProfiler := slices.ContainsFunc(frames, func(frame protocol.Frame) bool { return frame.Function == "runtime/pprof.profileWriter" })
		if !isUntimed && !isProfiler {
			table.Add(frames, float64(sample.Value[0]), 0)
		}
	}
	return *table.Profile(), nil
}
