package gotool

import (
	"cmp"
	"context"
	"fmt"
	"go/version"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Layouts links the program again with its functions in other orders, and returns the path of
// each binary. The same code is faster at one address than at another, and no number of rounds averages that out.
// Every call gives new ones.
func (p *Program) Layouts(ctx context.Context, count int) (paths []string, err error) {
	var links errgroup.Group
	links.SetLimit(runtime.NumCPU())
	for range count {
		path := p.Binary
		if p.layouts++; p.layouts > 1 {
			path = filepath.Join(p.Scratch, fmt.Sprintf("runner%d.exe", p.layouts))
			links.Go(func() error { return p.linkAs(ctx, path, 1+rand.Int32N(1<<30)) })
		}
		paths = append(paths, path)
	}
	return paths, links.Wait()
}

// linkAs keeps the usual order for the seed 0.
func (p *Program) linkAs(ctx context.Context, path string, seed int32) error {
	flags := fmt.Sprint("-ldflags=", cmp.Or(p.goFlags.value("ldflags"), "-s"), " -s -w -randlayout=", seed)
	// A tight loop can be 10% slower in one half of a cache line than in the other. This gives
	// equal functions equal luck. WebAssembly has no addresses, and Go 1.24 lacks the flag.
	if !p.options.IsWasm && version.Compare(p.Version, "go1.25") >= 0 {
		flags += " -funcalign=64"
	}
	_, err := p.Go(ctx, p.options.env(), "test", slices.Concat([]string{"-c", "-vet=off", flags, "-o", path}, p.options.flags(), p.what)...)
	return err
}
