// Build makes the site: it compiles the wasm, bundles web/, and names each
// asset by its content. Run it from the project's root.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"time"

	"benchpad/internal/toolchain/gotool"
)

const packFolder = "internal/site/built/toolchain"

type config struct {
	// tags are the Go build tags, and out is the site's folder.
	tags, out string
	// sourceMaps leaves the scripts readable, for development.
	sourceMaps bool
}

func main() {
	log.SetFlags(0)
	probes := flag.Bool("probes", false, "add the scenarios that test Benchpad itself")
	watchAddress := flag.String("watch", "", "serve on this `address`, and rebuild on every change")
	packOnly := flag.Bool("pack", false, "build the editor's toolchain, and not the site")
	packTo := flag.String("pack-to", packFolder, "the `folder` for -pack")
	var otherGo []string
	flag.Func("go", "with -pack, also add these `versions` of Go, as in 1.25.0,1.27.5", func(list string) (err error) {
		if list != "" {
			otherGo, err = gotool.AddVersions(otherGo, list)
		}
		return err
	})
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)

	c := config{out: "internal/site/built/release"}
	if *probes {
		c = config{out: "internal/site/built/probes", tags: "probes"}
	}
	var err error
	switch {
	case *packOnly:
		err = buildPacks(ctx, *packTo, otherGo)
	case *watchAddress == "":
		stop()
		err = c.buildAndReport()
	default:
		c.out, c.sourceMaps = "bin/dev-site", true
		err = c.watch(ctx, *watchAddress)
	}
	stop()
	if err != nil {
		log.Fatal("build: ", err)
	}
}

func (c config) buildAndReport() error {
	start := time.Now()
	written, err := c.build()
	if err != nil {
		return err
	}
	outcome := "up to date"
	if len(written) > 0 {
		outcome = fmt.Sprintf("%d files changed", len(written))
	}
	log.Printf("site: %s (%.1f s)", outcome, time.Since(start).Seconds())
	return nil
}

// build returns the names of the files that it had to write.
func (c config) build() (written []string, err error) {
	compiled, err := compile(c.tags)
	if err != nil {
		return nil, err
	}
	files, err := c.assemble(compiled)
	if err != nil {
		return nil, err
	}
	return files.writeTo(c.out)
}
