package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Machine is where a run was made. It holds no host name.
type Machine struct {
	// Label is the user's own.
	Label     string `json:"label"`
	Runtime   string `json:"runtime"`
	GOOS      string `json:"goos"`
	GOARCH    string `json:"goarch"`
	GoVersion string `json:"goVersion"`
	// OS and Arch are those beneath a browser, where it tells.
	OS    string `json:"os,omitempty"`
	Arch  string `json:"arch,omitempty"`
	CPU   string `json:"cpu,omitempty"`
	Cores int    `json:"cores,omitempty"`
	// Procs is the -N after a benchmark's name in go test, which is GOMAXPROCS.
	Procs       int     `json:"procs,omitempty"`
	TimerStepNs float64 `json:"timerStepNs,omitempty"`
}

// Native is the runtime of a run that was made in no browser.
const Native = "native"

// IsWasm reports whether the times are WebAssembly's.
func (m Machine) IsWasm() bool { return m.GOARCH == "wasm" }

// Place is "WebAssembly" or "native Go".
func (m Machine) Place() string {
	if m.IsWasm() {
		return "WebAssembly"
	}
	return "native Go"
}

// Name is the label, or else what best tells the machine from others.
func (m Machine) Name() string {
	if m.IsWasm() && m.Runtime != "" {
		return cmp.Or(m.Label, joinKnown(" on ", m.Runtime, m.OS))
	}
	return cmp.Or(m.Label, m.CPU, joinKnown("/", m.GOOS, m.GOARCH), "Unknown machine")
}

// Describe lists all that is known, but for the label.
func (m Machine) Describe() string {
	parts := []string{m.Runtime, joinKnown(" ", m.OS, m.Arch), m.CPU}
	if m.Cores > 0 {
		parts = append(parts, fmt.Sprintf("%d cores", m.Cores))
	}
	if m.Procs > 0 && m.Procs != m.Cores {
		parts = append(parts, fmt.Sprintf("GOMAXPROCS %d", m.Procs))
	}
	return cmp.Or(joinKnown(", ", append(parts, joinKnown("/", m.GOOS, m.GOARCH), m.GoVersion)...), "not described")
}

// SharedMachine is the machine of all the runs. It leaves out what a sweep varies: GOMAXPROCS, or Go's version.
func (d Document) SharedMachine() (shared Machine) {
	for i, run := range d.Runs {
		if i == 0 {
			shared = run.Machine
		}
		if run.Machine.Procs != shared.Procs {
			shared.Procs = 0
		}
		if run.Machine.GoVersion != shared.GoVersion {
			shared.GoVersion = ""
		}
	}
	return shared
}

func joinKnown(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
