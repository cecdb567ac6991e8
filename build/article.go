package main

import (
	"errors"
	"html/template"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"benchpad/build/article"
	"benchpad/internal/result"
	"benchpad/internal/site/publish"
)

var styleAttribute = regexp.MustCompile(` style="([^"]*)"`)

// addArticle adds the example article, which embeds its demos with the snippets that any author would get.
func (a *assembly) addArticle(icon publish.Asset) {
	values := map[string]any{"Icon": icon.Path, "Style": a.bundle("article.css", "src/pages/article/article.css", api.FormatDefault).Path}
	styles := []string{"'unsafe-hashes'"}
	for name, chosen := range article.Demos() {
		// make record needs a site, so one must build without its recordings.
		if recording, err := os.ReadFile(article.RecordingPath(name)); err == nil {
			document, err := result.Parse(recording)
			chosen.Result, a.err = &document, errors.Join(a.err, err)
		}
		snippets, err := chosen.Snippets("./")
		a.err = errors.Join(a.err, err)
		values[name], values["Script"] = template.HTML(snippets.Element), template.HTML(snippets.Script)
		styles = append(styles, hashSource([]byte(styleAttribute.FindStringSubmatch(snippets.Element)[1])))
	}
	slices.Sort(styles)
	values["Policy"] = "default-src 'none'; script-src 'self'; frame-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; " +
		"style-src 'self' " + strings.Join(styles, " ")
	a.addPage("article.html", "pages/article/index.html", values)
}
