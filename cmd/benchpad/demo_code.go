package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"benchpad/internal/result"
	"benchpad/internal/site/demo"
	"benchpad/internal/site/publish"
	"benchpad/internal/toolchain/gosource"
	"benchpad/internal/toolchain/gotool"
)

// addCode compiles an author's own file or package for a demo.
func (o *exportOptions) addCode(command *cobra.Command, order *publish.Order, target string, controls []demo.Control) error {
	job, err := o.codeJob()
	if err := errors.Join(checkTarget(target), err); err != nil {
		return err
	}
	if _, isPattern := cutPattern(target); isPattern {
		return fmt.Errorf("%s is a pattern: a demo has one file or package", target)
	}
	compiled, err := gotool.Compile(command.Context(), target, demoOptions(o.tags))
	if err == nil && o.code {
		order.Demo.Marks = marksOf(command, compiled)
	}
	if order.Program, order.Wasm, err = forDemo(compiled, err); err != nil {
		return failed(err)
	}
	if err := addOldVersion(command, order); err != nil {
		return failed(err)
	}
	chosen, program := &order.Demo, order.Program
	if program.Bench = job.Bench; program.Source.Data() != nil {
		note(command, "The demo includes the files that are not Go, since its code may read them.")
	}
	// A result knows them only by their ids.
	for i, name := range chosen.Variants {
		if slices.Contains(program.Functions, strings.Split(name, "/")[0]) {
			chosen.Variants[i] = result.IDOf(name)
		}
	}
	if program.Functions = matching(program.Functions, job.Bench); len(program.Functions) == 0 {
		return fmt.Errorf("--bench %s matches no benchmark of %s", job.Bench, program.Name)
	}
	chosen.Title, chosen.Rows = program.Name, cmp.Or(len(job.Variants), len(program.Functions))
	chosen.HasDocs = slices.ContainsFunc(program.Functions, func(name string) bool { return program.Clues[result.IDOf(name)].Doc != "" })
	for i := range chosen.Results {
		if err := matchResult(command, chosen, &chosen.Results[i], program); err != nil {
			return failed(err)
		}
	}
	for name, value := range job.Settings {
		chosen.Params["flag."+name] = value
	}
	if chosen.IsSweep = job.Sweep != nil; chosen.IsSweep {
		chosen.Params["sweep"] = job.Sweep.Text(":")
	}
	if chosen.HasDocs && !chosen.Code {
		note(command, "The demo shows the first sentence of each benchmark's doc comment.")
	}
	if err := cmp.Or(checkChoices(job, controls, program), checkSweep(job, controls, chosen.Results)); err != nil {
		return err
	}
	for _, control := range controls {
		noteDoubts(command, control, program.Flags, chosen.Results)
	}
	return failed(chosen.Narrow(nil))
}

func marksOf(command *cobra.Command, compiled *gotool.Program) (marks []demo.Mark) {
	found, err := compiled.Marks(command.Context())
	if err != nil {
		note(command, "The code has no marks, because it does not build for linux/amd64: %v", err)
	}
	for _, mark := range found {
		marks = append(marks, demo.Mark{File: mark.File, Line: mark.Line, Kind: string(mark.Kind)})
	}
	return marks
}

// A published program may not name the folders of this machine.
func demoOptions(tags string) gotool.Options {
	return gotool.Options{IsWasm: true, Tags: tags, TrimPath: true}
}

// forDemo takes what a build has returned.
func forDemo(compiled *gotool.Program, failure error) (program *publish.Program, wasm []byte, err error) {
	if failure != nil {
		return nil, nil, failure
	}
	defer compiled.Close()
	contents := gosource.ContentsOf(compiled.Files)
	if compiled.Benchmarks != nil {
		contents.Benchmarks = compiled.Benchmarks
	}
	if len(contents.Benchmarks) == 0 {
		return nil, nil, fmt.Errorf("%s has no benchmark: %s", compiled.Name, gosource.NoBenchmark)
	}
	program = &publish.Program{
		Name: compiled.Name, GoVersion: compiled.Version, Functions: contents.Benchmarks, Flags: contents.Flags,
		Source: result.Source{Digest: compiled.Source.ID(), Files: compiled.Files},
		Clues:  gosource.Clues(compiled.Files), WithAssembly: compiled.WithAssembly,
	}
	if len(compiled.Source.Files) > 0 {
		program.Source.Files, program.Source.Package = compiled.Source.Files, compiled.Source.Package
	}
	wasm, err = os.ReadFile(compiled.Binary)
	return program, wasm, err
}

// addOldVersion compiles the source that a paired result has of its old side.
func addOldVersion(command *cobra.Command, order *publish.Order) error {
	if len(order.Demo.Results) == 0 || !order.Demo.Results[0].IsPaired() {
		return nil
	}
	document := order.Demo.Results[0]
	source := document.Against.Source
	if len(filesOf(source)) == 0 || source.ID() == document.Source.ID() {
		return errors.New("--result is of two versions, and readers could not run the old one: " +
			"that needs two files that stand alone, or two txtar files, as in benchpad run new_test.go --against old_test.go")
	}
	var err error
	if order.Program.Before, order.BeforeWasm, err = forDemo(gotool.CompileSource(command.Context(), source.Files[0].Name, *source, demoOptions(""))); err != nil {
		return fmt.Errorf("the old version in --result does not build:\n%w", err)
	}
	return nil
}

// matching follows go test -bench, part by part. A pattern that it cannot take apart is left for the run to judge.
func matching(names []string, bench string) []string {
	patterns := strings.Split(bench, "/")
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		for i, part := range strings.Split(name, "/") {
			if i < len(patterns) && (len(patterns) == 1 || !strings.ContainsAny(bench, "|([")) {
				if matches, err := regexp.MatchString(patterns[i], part); err == nil && !matches {
					return true
				}
			}
		}
		return false
	})
}

func functionOf(id string) string { return result.BenchmarkOf(strings.Split(id, "/")[0]) }

// matchResult refuses a result of other benchmarks, and chooses those of its variants that the program will run.
func matchResult(command *cobra.Command, chosen *demo.Demo, document *result.Document, program *publish.Program) error {
	var ids []string
	all := 0
	for _, run := range document.Runs {
		for _, variant := range run.Variants {
			all++
			if (slices.Contains(program.Functions, functionOf(variant.ID)) || variant.Status == result.Removed) && len(matching([]string{result.BenchmarkOf(variant.ID)}, program.Bench)) > 0 {
				ids = append(ids, variant.ID)
			}
		}
	}
	if len(ids) == 0 || document.Runs[0].ScenarioVersion > 0 {
		return fmt.Errorf("--result has none of the benchmarks of %s: it is of %s", program.Name, nameSubject(document.Runs[0]))
	}
	if len(ids) < all && len(chosen.Variants) == 0 {
		chosen.Variants = ids
	}
	switch id := document.Source.ID(); {
	case id == program.Source.Digest && document.Suite != nil:
		// A run finds flags that reading the source cannot, and their true defaults.
		program.Flags = document.Suite.Flags
	case id != "":
		note(command, "The code has changed since the result was measured, and the demo will say so.")
	}
	describeAuthor(command, document.Runs[0])
	return nil
}
