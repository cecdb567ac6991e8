package gotool

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"benchpad/internal/toolchain/diagnostics"
)

// Marks says what the compiler does with the program's own files for linux/amd64, as the editor does.
func (p *Program) Marks(ctx context.Context) ([]diagnostics.Mark, error) {
	options := p.options
	options.TrimPath = false
	args := []string{"-c", "-json", "-vet=off", "-gcflags=" + strings.Join(diagnostics.Flags, " "), "-ldflags=-s -w", "-o", filepath.Join(p.Scratch, "marked.exe")}
	events, err := p.Go(ctx, []string{"GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0"}, "test", slices.Concat(args, options.flags(), p.what)...)
	if err != nil {
		return nil, err
	}
	var output strings.Builder
	for decoder := json.NewDecoder(strings.NewReader(string(events))); ; {
		var event struct{ Output string }
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		output.WriteString(event.Output)
	}
	// The go command names a file from its own folder, and one that the overlay replaces by its copy.
	text := storeFolder.ReplaceAllString(output.String(), "$1")
	marks := diagnostics.Parse(fromOwnFolder.ReplaceAllString(text, "code/$2"), "code")
	marks = slices.DeleteFunc(marks, func(mark diagnostics.Mark) bool { return mark.File == "_testmain.go" })
	for i := range marks {
		marks[i].File = path.Join(p.Source.Package, marks[i].File)
	}
	return marks, nil
}

var fromOwnFolder = regexp.MustCompile(`(?m)^(\.[/\\])?([^/\\:\s]+\.go:)`)
