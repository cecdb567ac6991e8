// Record runs scenarios natively with bin/benchpad, and the article's demos in Chromium, and keeps
// the results for their pages. Run it from the project's root, on a machine that is otherwise idle.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"

	"benchpad/build/article"
	"benchpad/build/scenariopage"
	"benchpad/scenarios/all"
)

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "record only the scenarios whose id matches this `regexp`, which may match \"article\" too")
	mode := flag.String("mode", "thorough", "the `mode` to run in")
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal("record: ", err)
	}
	recorded := 0
	for _, r := range recordings() {
		if !wanted.MatchString(r.name) {
			continue
		}
		if err := r.record(*mode); err != nil {
			log.Fatalf("record: %s: %v", r.name, err)
		}
		recorded++
	}
	if recorded == 0 {
		log.Fatalf("record: %q matches no scenario, nor the word article", *only)
	}
}

// A recording is a file that holds what benchpad run prints for these arguments.
type recording struct {
	name, path string
	args       []string
}

func recordings() (list []recording) {
	for _, scenario := range all.Scenarios {
		args := []string{scenario.ID}
		if sweep := scenario.Opens.Sweep; sweep != nil {
			args = append(args, "--sweep", sweep.Text("="))
		}
		list = append(list, recording{scenario.ID, scenariopage.RecordingPath(".", scenario.ID), args})
	}
	for name, demo := range article.Demos() {
		args := []string{demo.Scenario, "--browser", "chromium"}
		for _, id := range demo.Variants {
			args = append(args, "--variant", id)
		}
		list = append(list, recording{"article", article.RecordingPath(name), args})
	}
	return list
}

func (r recording) record(mode string) error {
	cmd := exec.Command("bin/benchpad", append([]string{"run", "--mode", mode, "--format", "json"}, r.args...)...)
	log.Print(cmd)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return err
	}
	var document any
	if err := json.Unmarshal(output, &document); err != nil {
		return err
	}
	short, err := json.Marshal(shorten(document))
	if err != nil {
		return err
	}
	return os.WriteFile(r.path, append(short, '\n'), 0o644)
}

// shorten cuts samples to five digits, far finer than their noise. A summary is left whole,
// or it might round differently from the answer that quotes it.
func shorten(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, field := range value {
			shorten(field)
		}
	case []any:
		for i, item := range value {
			if sample, isSample := shorten(item).(float64); isSample && sample != float64(int64(sample)) {
				value[i], _ = strconv.ParseFloat(strconv.FormatFloat(sample, 'g', 5, 64), 64)
			}
		}
	}
	return value
}
