package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// An asset is a file that the page downloads when it needs it. Its twin is in web/src/assets.ts.
type asset struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

// assemble makes every file of the site. A file's name holds its hash, so what
// is fetched later is made first, and its name is compiled into what fetches it.
func (c config) assemble(compiled goOutput) (siteFiles, error) {
	a := &assembly{config: c, files: siteFiles{}, goroot: compiled.goroot}
	details := map[string]asset{}
	for id, content := range compiled.catalog.Details {
		details[id] = a.add(id+".json", content)
	}
	lazy, err := json.Marshal(map[string]any{
		"details": details,
		"wasm":    a.add("benchpad.wasm", compiled.wasm),
		"worker":  a.bundle("worker.js", "src/worker/main.ts", api.FormatIIFE),
		"chart":   a.bundle("chart.js", "src/chart/plot.ts", api.FormatESModule),
	})
	if err != nil {
		return nil, err
	}
	a.constants = map[string]string{"BUILD_ASSETS": string(lazy), "BUILD_SCENARIOS": string(compiled.catalog.Scenarios)}
	links := map[string]string{
		"Icon":     a.add("icon.svg", a.keep(os.ReadFile("web/src/icon.svg"))).Path,
		"Style":    a.bundle("style.css", "src/style/main.css", api.FormatDefault).Path,
		"App":      a.bundle("app.js", "src/app/main.tsx", api.FormatESModule).Path,
		"Headless": a.bundle("headless.js", "src/headless/main.ts", api.FormatESModule).Path,
	}
	a.files["index.html"] = a.keep(fillIn("web/src/app/index.html", links))
	a.files["headless.html"] = a.keep(fillIn("web/src/headless/index.html", links))
	a.files["go-licence.txt"] = a.keep(compiled.licence())
	return a.files, a.err
}

// An assembly gathers errors as it goes, so that one build shows them all.
type assembly struct {
	config
	goroot    string
	constants map[string]string
	files     siteFiles
	err       error
}

func (a *assembly) keep(content []byte, err error) []byte {
	a.err = errors.Join(a.err, err)
	return content
}

func (a *assembly) add(name string, content []byte) asset {
	return asset{Path: a.files.addHashed(name, content), Bytes: len(content)}
}

func (a *assembly) bundle(name, entry string, format api.Format) asset {
	return a.add(name, a.keep(a.esbuild(entry, format)))
}

func (a *assembly) esbuild(entry string, format api.Format) ([]byte, error) {
	web, err := filepath.Abs("web")
	if err != nil {
		return nil, err
	}
	options := api.BuildOptions{
		AbsWorkingDir: web,
		EntryPoints:   []string{entry},
		Bundle:        true,
		Format:        format,
		Target:        api.ES2020,
		Charset:       api.CharsetUTF8,
		Define:        a.constants,
		Alias:         map[string]string{"go-wasm-exec": filepath.Join(a.goroot, "lib", "wasm", "wasm_exec.js")},

		MinifyWhitespace:  !a.sourceMaps,
		MinifyIdentifiers: !a.sourceMaps,
		MinifySyntax:      !a.sourceMaps,
	}
	if a.sourceMaps {
		options.Sourcemap = api.SourceMapInline
	}
	built := api.Build(options)
	if problems := slices.Concat(built.Errors, built.Warnings); len(problems) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	return built.OutputFiles[0].Contents, nil
}

func fillIn(path string, links map[string]string) ([]byte, error) {
	page, err := template.ParseFiles(path)
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = page.Option("missingkey=error").Execute(&filled, links)
	return filled.Bytes(), err
}
