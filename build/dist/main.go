// Dist packages Benchpad: an archive for each target, one of the static site, and
// their checksums. Run it from the project's root, after make build.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// built is the binary that make build writes.
const built = "bin/benchpad"

// A release is a set of archives in one folder.
type release struct {
	folder, version string
	// site is the static site's public address, if that is known.
	site string
}

func main() {
	log.SetFlags(0)
	var r release
	flag.StringVar(&r.folder, "o", "dist", "write to this `folder`")
	flag.StringVar(&r.version, "version", "devel", "the `name` that the archives and --version carry")
	flag.StringVar(&r.site, "site", "", "the public `address` of the static site")
	chosen := flag.String("targets", "", "a `list` such as linux/amd64,site (default: all)")
	licencesOnly := flag.Bool("licences", false, "only print the licences of what "+built+" bundles")
	flag.Parse()

	var err error
	if *licencesOnly {
		err = printLicences()
	} else {
		err = r.write(*chosen)
	}
	if err != nil {
		log.Fatal("dist: ", err)
	}
}

func printLicences() error {
	list, err := binaryLicences(nil)
	if err == nil {
		_, err = os.Stdout.Write(list)
	}
	return err
}

// A version goes into file names and the linker's flags.
var plainVersion = regexp.MustCompile(`^[\w.+-]+$`)

func (r release) write(chosen string) error {
	targets, err := parseTargets(chosen)
	if err != nil {
		return err
	}
	if !plainVersion.MatchString(r.version) {
		return fmt.Errorf("the version %q cannot be part of a file's name: use letters, digits and . + - _", r.version)
	}
	// Without its site, the binary would still compile.
	if _, err := os.Stat(built); err != nil {
		return fmt.Errorf("%w: run make dist, in the project's root", err)
	}
	if err := os.MkdirAll(r.folder, 0o755); err != nil {
		return err
	}
	for _, target := range targets {
		if err := r.archive(target); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	return writeChecksums(r.folder)
}

// archive gathers a target's files beside the archives, so that a whole one can be renamed into place.
func (r release) archive(t target) error {
	scratch, err := os.MkdirTemp(r.folder, ".unfinished-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	top := t.name(r.version)
	if err := r.gather(t, filepath.Join(scratch, top)); err != nil {
		return err
	}
	name := top + t.extension()
	if err := writeArchive(filepath.Join(scratch, name), os.DirFS(scratch), top); err != nil {
		return err
	}
	log.Print(filepath.Join(r.folder, name))
	return os.Rename(filepath.Join(scratch, name), filepath.Join(r.folder, name))
}
