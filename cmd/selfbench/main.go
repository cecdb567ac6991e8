// Selfbench measures Benchpad beside its peers, and prints one table. make bench
// runs it from the project's root; it needs the machine to itself.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"text/tabwriter"
	"time"
)

// A finding is one row of the table. One without a target is given for information.
type finding struct {
	measure, figure, target string
	met                     bool
}

type section struct {
	name    string
	measure func() []finding
	// isBrief marks those of the short form.
	isBrief bool
}

var sections = []section{
	{"ordinary-native-quiet", ordinary(targets[0], false), true},
	{"ordinary-native-busy", ordinary(targets[0], true), false},
	{"ordinary-chromium-quiet", ordinary(targets[1], false), true},
	{"ordinary-chromium-busy", ordinary(targets[1], true), false},
	{"ordinary-precise", ordinaryPrecisely, false},
	{"uneven-native-quiet", uneven(targets[0], false), true},
	{"uneven-native-busy", uneven(targets[0], true), false},
	{"uneven-chromium-quiet", uneven(targets[1], false), false},
	{"uneven-chromium-busy", uneven(targets[1], true), false},
	{"libraries-native-quiet", realLibraries(targets[0], false), false},
	{"libraries-native-busy", realLibraries(targets[0], true), false},
	{"libraries-chromium-quiet", realLibraries(targets[1], false), false},
	{"libraries-chromium-busy", realLibraries(targets[1], true), false},
	{"ordinary-engines", ordinaryInEngines, false},
	{"against-native", againstOrdinary(targets[0]), true},
	{"against-chromium", againstOrdinary(targets[1]), false},
	{"against-module-native", againstModule(targets[0]), false},
	{"against-module-chromium", againstModule(targets[1]), false},
	{"gate-misses-quiet", loaded(false, gateMisses), false},
	{"gate-misses-busy", loaded(true, gateMisses), false},
	{"gate-alarms-quiet", loaded(false, gateAlarms), false},
	{"gate-alarms-busy", loaded(true, gateAlarms), false},
	{"gate-speed", gateSpeed, false},
	{"bisect-quiet", loaded(false, bisect), false},
	{"bisect-busy", loaded(true, bisect), false},
	{"features", features, false},
	{"answers", answers, true},
	{"speed", speed, true},
	{"downloads", downloads, true},
	{"question-pages", questionPages, false},
	{"question-claims", questionClaims, false},
	{"planted", planted, false},
	{"editor", editor, true},
	{"editor-modules", editorWithModules, false},
	{"modules", modules, false},
	{"assembly", assembly, true},
	{"profiles", profiles, false},
	{"from-the-page", fromThePage, false},
	{"embedding", embedding, true},
	{"engines", engines, false},
	{"soak", soak, false},
	{"scenarios", everyScenario, false},
	{"scaling", scaling, false},
	{"twins", twins, false},
	{"crowd", crowd, false},
	{"neighbour", neighbour, false},
	{"testingb", testingB, false},
	{"links", links, false},
	{"importing", importing, false},
	{"comparing", comparing, false},
}

var (
	isShort     = flag.Bool("short", false, "run only the main sections, with fewer trials")
	givenTrials = flag.Int("trials", 0, "make this many gates in gate-alarms, and searches in bisect")
)

func trials(full, short int) int {
	if *isShort {
		return short
	}
	return full
}

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "run only the sections whose name matches this `regexp`")
	flag.Parse()
	wanted := must(regexp.Compile(*only))

	var findings []finding
	var names []string
	for _, section := range sections {
		names = append(names, section.name)
		if wanted.MatchString(section.name) && (section.isBrief || !*isShort || *only != "") {
			start := time.Now()
			log.Printf("measuring %s", section.name)
			found := section.measure()
			// Said at once too, so that a failure an hour in loses nothing.
			for _, f := range found {
				log.Printf("  %s: %s %s", f.measure, f.figure, f.outcome())
			}
			log.Printf("  took %v", time.Since(start).Round(time.Second))
			findings = append(findings, found...)
		}
	}
	if len(findings) == 0 {
		log.Fatalf("%q matches none of the sections %v", *only, names)
	}

	fmt.Printf("\n%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "measure\tfigure\ttarget\t")
	for _, f := range findings {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", f.measure, f.figure, f.target, f.outcome())
	}
	check(table.Flush())
}

func (f finding) outcome() string {
	switch {
	case f.target == "":
		return ""
	case f.met:
		return "met"
	default:
		return "MISSED"
	}
}

// check ends the program at the first error: a table with a hole in it is no use.
func check(err error) {
	if err != nil {
		log.Fatal("selfbench: ", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
