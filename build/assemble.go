package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"benchpad/build/licence"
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
	byScenario := map[string]map[string]asset{}
	for id, files := range compiled.catalog.Files {
		byScenario[id] = map[string]asset{}
		for kind, content := range files {
			byScenario[id][kind] = a.add(id+"-"+kind+".json", content)
		}
	}
	lazy, err := json.Marshal(map[string]any{
		"scenarios":  byScenario,
		"codemirror": a.bundle("codemirror.js", "src/editor/codemirror/main.ts", api.FormatESModule),
		"tools":      a.bundle("tools.js", "src/toolchain/worker.ts", api.FormatIIFE),
		"sandboxed":  a.bundle("sandboxed.js", "src/sandbox/worker.ts", api.FormatIIFE),
		"wasm":       a.add("benchpad.wasm", compiled.wasm),
		"desk":       a.add("desk.wasm", compiled.desk),
		"link":       a.bundle("link.js", "src/share/link/main.ts", api.FormatESModule),
		"unpack":     a.bundle("unpack.js", "src/toolchain/unpack.ts", api.FormatESModule),
		"worker":     a.bundle("worker.js", "src/worker/main.ts", api.FormatIIFE),
		"chart":      a.bundle("chart.js", "src/chart/plot.ts", api.FormatESModule),
	})
	if err != nil {
		return nil, err
	}
	frame, err := json.Marshal(sandboxPage(a.keep(a.esbuild("src/sandbox/frame.ts", api.FormatIIFE))))
	if err != nil {
		return nil, err
	}
	a.constants = map[string]string{"BUILD_SANDBOX": string(frame), "BUILD_ASSETS": string(lazy), "BUILD_SCENARIOS": string(compiled.catalog.Scenarios)}
	links := map[string]string{
		"Icon":     a.add("icon.svg", a.keep(os.ReadFile("web/src/icon.svg"))).Path,
		"Style":    a.bundle("style.css", "src/style/main.css", api.FormatDefault).Path,
		"App":      a.bundle("app.js", "src/app/main.tsx", api.FormatESModule).Path,
		"Headless": a.bundle("headless.js", "src/headless/main.ts", api.FormatESModule).Path,
	}
	a.files["index.html"] = a.keep(fillIn("web/src/app/index.html", links))
	a.files["headless.html"] = a.keep(fillIn("web/src/headless/index.html", links))
	a.files["site.json"] = []byte("{}\n")
	a.files[licence.FileName] = a.keep(siteLicences(compiled.licences, a.metafiles))
	return a.files, a.err
}

// An assembly gathers errors as it goes, so that one build shows them all.
type assembly struct {
	config
	goroot    string
	constants map[string]string
	files     siteFiles
	metafiles []string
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
		Metafile:      true,
		Format:        format,
		Target:        api.ES2020,
		Charset:       api.CharsetUTF8,
		Define:        a.constants,
		Loader:        map[string]api.Loader{".txt": api.LoaderText},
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
	a.metafiles = append(a.metafiles, built.Metafile)
	return built.OutputFiles[0].Contents, nil
}

// sandboxPage is the frame that runs visitors' code. Its policy allows this one script,
// WebAssembly, and workers made from memory, which inherit it. It allows no request at all.
func sandboxPage(script []byte) string {
	hash := sha256.Sum256(script)
	policy := fmt.Sprintf("default-src 'none'; script-src 'sha256-%s' 'wasm-unsafe-eval'; worker-src blob: data:",
		base64.StdEncoding.EncodeToString(hash[:]))
	return fmt.Sprintf(`<!doctype html><meta http-equiv="Content-Security-Policy" content="%s"><script>%s</script>`, policy, script)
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
