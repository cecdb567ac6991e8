package diagnostics

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A Function is the machine code that one func, or one instance of it, became.
type Function struct {
	Name string `json:"name"`
	// File and Line are where it is declared.
	File  string `json:"file"`
	Line  int    `json:"line"`
	Steps []Step `json:"steps"`
}

// A Step is a run of instructions that come from one line.
type Step struct {
	// Place is empty for a line of the function's own file. Otherwise it is the file of inlined code.
	Place string `json:"place,omitempty"`
	Line  int    `json:"line"`
	// Code has an offset and an instruction on each line.
	Code string `json:"code"`
}

var (
	instruction = regexp.MustCompile(`^\t0x[0-9a-f]+ (\d+) \((.+):(\d+)\)\t([^\t]+)\t?(.*)$`)
	packagePath = regexp.MustCompile(`[\w.-]+/`)
)

// Assembly reads the output of -S. It leaves out wrappers, and the lines that are no instruction.
func Assembly(output string) []Function {
	var functions []Function
	var current *Function
	for line := range strings.SplitSeq(strings.ReplaceAll(output, "\r", ""), "\n") {
		match := instruction.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		offset, _ := strconv.Atoi(match[1])
		number, _ := strconv.Atoi(match[3])
		file, operation := path.Base(match[2]), match[4]
		operands := packagePath.ReplaceAllString(typeShapes.ReplaceAllString(match[5], "[…]"), "")
		switch {
		case operation == "TEXT" && strings.Contains(match[5], "WRAPPER"):
			current = nil
		case operation == "TEXT":
			name, _, _ := strings.Cut(operands, "(SB)")
			functions = append(functions, Function{Name: name, File: file, Line: number})
			current = &functions[len(functions)-1]
		case current != nil && operation != "PCDATA" && operation != "FUNCDATA" && operation != "NOP":
			current.add(file, number, strings.TrimSpace(strconv.Itoa(offset)+"\t"+operation+"\t"+shorten(operands, 100)))
		}
	}
	return functions
}

func (f *Function) add(file string, line int, code string) {
	if file == f.File {
		file = ""
	}
	if last := len(f.Steps) - 1; last >= 0 && f.Steps[last].Place == file && f.Steps[last].Line == line {
		f.Steps[last].Code += "\n" + code
		return
	}
	f.Steps = append(f.Steps, Step{Place: file, Line: line, Code: code})
}
