package profiler

import (
	"errors"
	"time"
)

func beginCPU(time.Duration, string) (Session, error) {
	return nil, errors.New("there is no CPU profiler for WebAssembly")
}
