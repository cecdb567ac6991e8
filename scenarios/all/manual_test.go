//go:build !js

package all

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var fileInManual = regexp.MustCompile("(?s)`(scenarios/[^`]+\\.go)`:\n\n```go\n(.*?)```")

// The example joins the list as a reader's would, but in an overlay, and has to pass this package's own tests.
func TestTheManualsExampleIsAWholeScenario(t *testing.T) {
	root, _ := filepath.Abs("../..")
	manual, err := os.ReadFile(filepath.Join(root, "docs", "adding-a-scenario.md"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"scenarios/all/all.go": `package all
		import ("benchpad/scenarios"; "benchpad/scenarios/lookup")
		var Scenarios = scenarios.List{lookup.Scenario}`}
	for _, match := range fileInManual.FindAllStringSubmatch(string(manual), -1) {
		files[match[1]] = match[2]
	}
	folder, replacements := t.TempDir(), map[string]string{}
	write := func(name string, content []byte) string {
		path := filepath.Join(folder, filepath.Base(name))
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for name, content := range files {
		replacements[filepath.Join(root, name)] = write(name, []byte(content))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replacements})

	run := func(program string, args ...string) string {
		cmd := exec.Command(program, args...)
		cmd.Dir = root
		printed, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
		return string(printed)
	}
	for pkg, want := range map[string]string{"lookup": "PASS: TestNeitherAllocates", "all": "PASS: TestChecksumsAgreeAtBothEndsOfEveryParameter/lookup"} {
		binary := filepath.Join(folder, pkg+".exe")
		run("go", "test", "-overlay", write("overlay.json", overlay), "-vet=off", "-c", "-o", binary, "./scenarios/"+pkg)
		if printed := run(binary, "-test.v", "-test.skip", t.Name()); !strings.Contains(printed, want) {
			t.Errorf("no %q in:\n%s", want, printed)
		}
	}
}
