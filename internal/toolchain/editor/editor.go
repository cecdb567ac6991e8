// Package editor is the Go side of the page's editor. [Ask] answers a [Question]: it formats source, plans a
// [Build], or reads the compiler's output.
//
// The page runs the compiler and the linker itself, in web/src/wasm/toolchain.
package editor

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"benchpad/internal/analysis/arrange"
	"benchpad/internal/result"
	"benchpad/internal/runner"
	"benchpad/internal/runner/protocol"
	"benchpad/internal/toolchain/diagnostics"
	"benchpad/internal/toolchain/gosource"
)

// Folder is where the page's file system keeps the user's files. No standard package's path ends so.
const Folder = "/code"

// A Question goes from the page to the editor. Exactly one of Format, Plan and Read is set.
type Question struct {
	// Format names the one of Files to format.
	Format string `json:"format,omitempty"`
	Plan   bool   `json:"plan,omitempty"`
	// Read is the compiler's output, and Failed says whether it failed.
	Read   *string `json:"read,omitempty"`
	Failed bool    `json:"failed,omitempty"`

	// Files is one test file or, if Scenario is set, that scenario's package.
	Files    []gosource.File `json:"files,omitempty"`
	Scenario string          `json:"scenario,omitempty"`
	// Packages lists those that the toolchain has.
	Packages []string `json:"packages,omitempty"`
}

// An Answer has problems, or else what was asked for.
type Answer struct {
	Problems  []gosource.Problem `json:"problems,omitempty"`
	Formatted string             `json:"formatted,omitempty"`
	Build     *Build             `json:"build,omitempty"`
	Marks     []diagnostics.Mark `json:"marks,omitempty"`
}

// A Build says how to make a runner of the user's files.
type Build struct {
	// Files holds each file to write, by its path.
	Files map[string]string `json:"files"`
	// Imports lists the packages that those files import.
	Imports []string `json:"imports"`
	// Code and Main are the compiler's arguments for the two packages, and Link the linker's.
	Code []string `json:"code"`
	Main []string `json:"main"`
	Link []string `json:"link"`
	// ImportConfig is the start of the file /importcfg, to which the page adds the standard packages.
	ImportConfig string `json:"importConfig"`

	// Benchmarks and Flags are those that can be seen without running the code.
	Benchmarks []string        `json:"benchmarks,omitempty"`
	Flags      []protocol.Flag `json:"flags,omitempty"`
	// Clues are for the job, so that the engine needs no parser.
	Clues map[string]arrange.Clue `json:"clues,omitempty"`
	// Unrunnable says why code that may well compile cannot be run.
	Unrunnable string `json:"unrunnable,omitempty"`
}

// Ask answers a question. Both are JSON.
func Ask(data []byte) []byte {
	var question Question
	answer := Answer{Problems: gosource.Problems{{Message: "the editor could not read the page's question"}}}
	if json.Unmarshal(data, &question) == nil {
		answer = question.answer()
	}
	reply, _ := json.Marshal(answer) // It holds only text and whole numbers.
	return reply
}

func (q Question) answer() (answer Answer) {
	switch {
	case q.Plan:
		answer.Build, answer.Problems = q.plan()
	case q.Read != nil && q.Failed:
		answer.Problems = diagnostics.Problems(*q.Read, Folder)
	case q.Read != nil:
		answer.Marks = diagnostics.Parse(*q.Read, Folder)
	default:
		for i, file := range q.Files {
			if file.Name == q.Format {
				answer.Formatted, answer.Problems = gosource.Format(file, q.siblingsOf(i), q.Packages)
			}
		}
	}
	return answer
}

func (q Question) siblingsOf(index int) []gosource.File {
	return slices.Delete(slices.Clone(q.Files), index, index+1)
}

func (q Question) plan() (*Build, gosource.Problems) {
	compile := func(importPath, output string) []string {
		return []string{"-p", importPath, "-o", output, "-importcfg", "/importcfg", "-pack", "-dwarf=false", "-nolocalimports"}
	}
	build := &Build{
		Files:        map[string]string{"/_testmain.go": runner.ScenarioMain},
		Code:         slices.Concat(compile(runner.CodePath, "/code.a"), diagnostics.Flags),
		Main:         append(compile("main", "/main.a"), "/_testmain.go"),
		Link:         []string{"-o", "/runner.wasm", "-importcfg", "/importcfg", "-s", "-w", "-X=testing.testBinary=1", "/main.a"},
		ImportConfig: fmt.Sprintf("packagefile %s=/code.a\n", runner.CodePath),
		Imports:      []string{runner.ScenarioPath, runner.APIPath},
	}
	var problems gosource.Problems
	for i, file := range q.Files {
		prepared, unreadable := gosource.Prepare(file, q.siblingsOf(i), func() []string { return q.Packages })
		problems = slices.Concat(problems, unreadable, prepared.Unavailable(q.Packages))
		if q.Scenario == "" {
			build.takeTestFile(prepared)
			problems = append(problems, prepared.WrongSignatures...)
		}
		build.Files[Folder+"/"+file.Name] = prepared.Text
		build.Code = append(build.Code, Folder+"/"+file.Name)
		build.Imports = slices.AppendSeq(build.Imports, maps.Keys(prepared.Imports))
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return build, nil
}

func (b *Build) takeTestFile(prepared gosource.Prepared) {
	b.Files["/_testmain.go"], b.Imports = prepared.TestMain(runner.CodePath), []string{"testing"}
	for _, name := range prepared.Benchmarks {
		b.Benchmarks = append(b.Benchmarks, result.IDOf(name))
	}
	b.Clues = gosource.Clues([]gosource.File{prepared.File})
	if b.Flags = prepared.Flags; len(b.Benchmarks) == 0 {
		b.Unrunnable = "There is no benchmark in this file: " + gosource.NoBenchmark + "."
	}
}
