package main

import (
	"encoding/json"
	"os"
	"path"

	"benchpad/build/home"
	"benchpad/internal/analysis/gist"
	"benchpad/internal/result"
	"benchpad/internal/site/card"
	"benchpad/internal/site/publish"
)

const (
	headline    = "Which way of writing this Go is faster?"
	description = "Go benchmarks that run in your browser. Paste code, press Run, and share the answer as a link."
)

// addHome adds the home page's benchmark, and the site's picture, which is of that. make record needs a site,
// so a recording may be missing.
func (a *assembly) addHome() publish.Asset {
	document := result.NewDocument()
	if recording, missing := os.ReadFile(home.Recording); missing == nil {
		a.keep(nil, json.Unmarshal(recording, &document))
	}
	document.Source = &result.Source{Files: []result.File{{Name: path.Base(home.Code), Text: string(a.keep(os.ReadFile(home.Code)))}}}
	shown := gist.Of([]result.Document{document})
	shown.Title, shown.Answer = headline, description
	a.files[publish.PictureName] = card.Draw(shown)
	return a.add("home.json", a.keep(json.Marshal(document.WithoutSamples())))
}
