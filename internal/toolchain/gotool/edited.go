package gotool

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"benchpad/internal/result"
	"benchpad/internal/runner"
	"benchpad/internal/toolchain/gosource"
)

// CompileScenario builds a runner of an edited scenario's files, in an empty folder. module has the files
// of Benchpad's own that they need. The caller closes the program.
func CompileScenario(ctx context.Context, folder string, module, files []result.File, canProfile bool) (*Program, error) {
	if err := WriteFiles(folder, append(slices.Clip(module), result.File{Name: "main.go", Text: runner.ScenarioMain})); err != nil {
		return nil, err
	}
	tool, err := New(ctx, folder, Confined()...)
	if err != nil {
		return nil, err
	}
	p := &Program{Tool: tool, Folder: folder, Binary: filepath.Join(tool.Scratch, "runner.exe")}
	if canProfile {
		err = p.HookRuntime()
	}
	if err == nil {
		err = p.compileScenario(ctx, files)
	}
	if err != nil {
		p.Close()
		return nil, errors.New(goChatter.ReplaceAllString(err.Error(), ""))
	}
	return p, nil
}

func (p *Program) compileScenario(ctx context.Context, files []result.File) error {
	standard, err := p.Standard(ctx, nil)
	if err != nil {
		return err
	}
	prepared, problems := gosource.PrepareAll(files, func() []string { return standard })
	if len(problems) > 0 {
		return problems
	}
	var cleaned []result.File
	for _, file := range prepared {
		cleaned = append(cleaned, file.File)
	}
	if err := WriteFiles(filepath.Join(p.Folder, path.Base(runner.CodePath)), cleaned); err != nil {
		return err
	}
	_, err = p.Go(ctx, nil, "build", "-buildvcs=false", "-o", p.Binary, ".")
	return err
}
