// Findbrowser prints the path of a browser for the tests. The Makefile passes that path on.
//
// If Chromium is not installed, it downloads one into bin/tools, which needs no root: Debian's own
// package on Debian, and Playwright's build elsewhere. For Firefox it says what to install.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"benchpad/internal/host/headless"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: findbrowser chromium|firefox")
	}
	found, err := headless.Find(os.Args[1])
	path := found.Path()
	if errors.Is(err, headless.ErrNotInstalled) && os.Args[1] == "chromium" {
		path, err = downloadChromium()
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}

func downloadChromium() (string, error) {
	folder, err := filepath.Abs("bin/tools/chromium")
	if err != nil {
		return "", err
	}
	download := fromPlaywright
	// Not Ubuntu, whose package only installs a snap.
	if release, _ := os.ReadFile("/etc/os-release"); strings.Contains(string(release), "\nID=debian\n") {
		download = fromDebian
	}
	path, err := download(folder)
	if err != nil {
		return "", fmt.Errorf("no Chromium is installed, and downloading one failed; install it, or set BENCHPAD_CHROMIUM to its path: %w", err)
	}
	return path, nil
}
