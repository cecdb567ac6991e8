package headless

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Browser is an installed browser that can be started headless.
type Browser struct {
	path      string
	isFirefox bool
}

type family struct {
	setting  string
	programs []string
	install  string
}

var families = map[string]family{
	"chromium": {
		setting: "BENCHPAD_CHROMIUM",
		programs: []string{
			"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
			"/Applications/Chromium.app/Contents/MacOS/Chromium",
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			`C:\Program Files\Google\Chrome\Application\chrome.exe`,
		},
		install: "apt-get install chromium",
	},
	"firefox": {
		setting: "BENCHPAD_FIREFOX",
		programs: []string{
			"firefox", "firefox-esr",
			"/Applications/Firefox.app/Contents/MacOS/firefox",
			`C:\Program Files\Mozilla Firefox\firefox.exe`,
		},
		install: "apt-get install firefox-esr",
	},
}

// ErrUnknown is the error for a name that is neither a family nor a program.
var ErrUnknown = errors.New("unknown browser")

// ErrNotInstalled is the error for a family of which no browser was found.
var ErrNotInstalled = errors.New("was not found on PATH")

// Find takes "chromium", "firefox", or the path of a browser of either family.
func Find(name string) (Browser, error) {
	family, known := families[name]
	if !known {
		path, err := exec.LookPath(name)
		if err != nil {
			return Browser{}, fmt.Errorf("%w %q: use chromium, firefox, or the path of one of them", ErrUnknown, name)
		}
		return Browser{path, strings.Contains(strings.ToLower(filepath.Base(path)), "firefox")}, nil
	}
	if chosen := os.Getenv(family.setting); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return Browser{}, fmt.Errorf("%s is %q, which is not a program", family.setting, chosen)
		}
		return Browser{path, name == "firefox"}, nil
	}
	for _, program := range family.programs {
		if path, err := exec.LookPath(program); err == nil {
			return Browser{path, name == "firefox"}, nil
		}
	}
	return Browser{}, fmt.Errorf("%s %w: install it (on Debian, %s), or set %s to its path",
		name, ErrNotInstalled, family.install, family.setting)
}

// Path is the browser's executable.
func (b Browser) Path() string { return b.path }
