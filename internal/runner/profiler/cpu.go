//go:build !wasm

package profiler

import (
	"bytes"
	"context"
	"encoding/base64"
	"runtime"
	"runtime/pprof"
	"time"

	"benchpad/internal/runner/protocol"
)

type cpuSession struct {
	left    time.Duration
	ownFile string
	untimed context.Context
	written bytes.Buffer
}

func beginCPU(duration time.Duration, ownFile string) (Session, error) {
	s := &cpuSession{left: duration, ownFile: ownFile, untimed: pprof.WithLabels(context.Background(), pprof.Labels(UntimedLabel, "true"))}
	s.Count(false)
	// Package pprof then fails to set its own rate of 100, and only says so on the standard error.
	runtime.SetCPUProfileRate(protocol.SamplesPerSecond)
	return s, pprof.StartCPUProfile(&s.written)
}

func (s *cpuSession) Count(isTimed bool) {
	if isTimed {
		pprof.SetGoroutineLabels(context.Background())
	} else {
		pprof.SetGoroutineLabels(s.untimed)
	}
}

func (s *cpuSession) Next(ran Stretch) int {
	const mostGrowth = 100
	took := max(ran.Took, time.Microsecond)
	// What is left after a stretch that was meant to be the last is not worth another set-up.
	if s.left -= took; s.left < took/4 {
		pprof.StopCPUProfile()
		return 0
	}
	return int(max(1, min(float64(ran.Passes)*min(mostGrowth, float64(s.left)/float64(took)), protocol.MostPasses)))
}

func (s *cpuSession) Profile() *protocol.Profile {
	return &protocol.Profile{Pprof: base64.StdEncoding.EncodeToString(s.written.Bytes()), OwnFile: s.ownFile}
}
