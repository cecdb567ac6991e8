// Record runs scenarios natively with bin/benchpad, and keeps the results for
// their pages. Run it from the project's root, on a machine that is otherwise idle.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"benchpad/internal/details"
	"benchpad/scenarios"
	"benchpad/scenarios/all"
)

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "record only the scenarios whose id matches this `regexp`")
	mode := flag.String("mode", "thorough", "the `mode` to run in")
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal("record: ", err)
	}
	recorded := 0
	for _, scenario := range all.Scenarios {
		if !wanted.MatchString(scenario.ID) {
			continue
		}
		if err := record(scenario, *mode); err != nil {
			log.Fatalf("record: %s: %v", scenario.ID, err)
		}
		recorded++
	}
	if recorded == 0 {
		log.Fatalf("record: %q matches no scenario", *only)
	}
}

func record(scenario *scenarios.Scenario, mode string) error {
	cmd := exec.Command("bin/benchpad", "run", scenario.ID, "--mode", mode, "--format", "json")
	if sweep := scenario.Opens.Sweep; sweep != nil {
		cmd.Args = append(cmd.Args, "--sweep", strings.TrimSuffix(sweep.Param+"="+strings.Join(sweep.Values, ","), "="))
	}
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
	return os.WriteFile(details.RecordingPath(".", scenario.ID), append(short, '\n'), 0o644)
}

// shorten cuts fractions to five digits, far finer than their noise, which makes a file a third the size.
func shorten(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key := range value {
			value[key] = shorten(value[key])
		}
	case []any:
		for i := range value {
			value[i] = shorten(value[i])
		}
	case float64:
		if value != float64(int64(value)) {
			short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 5, 64), 64)
			return short
		}
	}
	return value
}
