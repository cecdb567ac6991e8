package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"benchpad/internal/app"
	"benchpad/scenarios"
)

// A goFlag is the value of --go, the oldest first.
type goFlag []string

func (f *goFlag) addTo(flags *pflag.FlagSet) {
	flags.Func("go", "build with each of these `versions` of Go, as 1.25.0,1.26.8, and measure them in the same rounds", func(text string) (err error) {
		if *f, err = app.AddGoVersions(*f, text); len(*f) > scenarios.MaxSweepPoints {
			return fmt.Errorf("it takes at most %d versions", scenarios.MaxSweepPoints)
		}
		return err
	})
}
