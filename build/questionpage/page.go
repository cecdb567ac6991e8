package questionpage

import (
	"cmp"
	"slices"
	"strings"

	"benchpad/build/scenariopage"
	"benchpad/build/scenariopage/listing"
	"benchpad/internal/analysis"
	"benchpad/internal/analysis/gist"
	"benchpad/internal/result"
	"benchpad/internal/text/units"
	"benchpad/scenarios"
)

// ScenarioSubject is the group of the scenarios, among those of the questions.
const ScenarioSubject = "closures, reflection and dispatch"

// A Page is what q/ID/index.html says. web/src/pages/plain/page.tmpl draws it.
type Page struct {
	ID, Title, Subject string
	// Run and Edit are routes of the playground.
	Run, Edit    string
	Claims       []result.Claim
	NeedsThreads bool
	Machine      string
	// Crossings says where the order of two rows changes.
	Crossings []string
	// Charts has one for each point of a sweep.
	Charts []Chart
	// Table and Versions have their headings in the first row.
	Table, Versions [][]string
	Changes         []string
	// Text is Markdown.
	Text string
	Code []listing.Excerpt
	Gist gist.Gist
}

// A Chart is one run's times.
type Chart struct {
	Caption string
	Longest float64
	Bars    []Bar
}

// A Bar is one row.
type Bar struct {
	Name, Figure string
	Ns           float64
}

// Page is that of a question.
func (s Shown) Page() Page {
	q := s.Question
	page := Page{ID: q.ID, Title: q.Title, Subject: q.Subject, Text: q.Text, Versions: s.Versions, Changes: s.Changes}
	page.Run, page.Edit = "#/question/"+q.ID, "#/question/"+q.ID+"?open=editor"
	page.Code = []listing.Excerpt{listing.Whole(q.File, q.Code)}
	page.addRecording(s.Recorded, func(id string) string { return id })
	return page
}

// OfScenario shows the code of the two variants of its first claim.
func OfScenario(scenario *scenarios.Scenario, details scenariopage.Details) Page {
	page := Page{ID: scenario.ID, Title: scenario.Question, Subject: ScenarioSubject, Run: "#/scenario/" + scenario.ID, Edit: "#/edit/" + scenario.ID}
	page.Text = strings.Join([]string{scenario.Intro, scenario.Text.Why, scenario.Text.When}, "\n\n")
	if scenario.Credit != "" {
		page.Text += "\n\nThe question comes from " + scenario.Credit + "."
	}
	recorded := result.NewDocument()
	if details.Recorded != nil {
		recorded = details.Recorded.Document.Clone()
	}
	labelOf := func(id string) string {
		variant, _ := scenario.Variant(id) // One that it lacks has no label.
		return cmp.Or(variant.Label, id)
	}
	var shown []string
	for i, claim := range recorded.Claims {
		words := strings.Fields(strings.TrimSuffix(claim.Answer, "."))
		for at, word := range words {
			if bare := strings.TrimSuffix(word, ","); bare == claim.Subject || bare == claim.Other {
				words[at] = strings.Replace(word, bare, "“"+labelOf(bare)+"”", 1)
			}
		}
		recorded.Claims[i].Answer = strings.Join(words, " ") + "."
		for _, id := range []string{claim.Subject, claim.Other} {
			variant, _ := scenario.Variant(id) // The claim has been checked.
			for _, name := range variant.Source {
				for param, value := range recorded.Runs[0].Settings() {
					name = strings.ReplaceAll(name, "{"+param+"}", value)
				}
				if i == 0 && !slices.Contains(shown, name) {
					shown, page.Code = append(shown, name), append(page.Code, details.Source[name])
				}
			}
		}
	}
	page.addRecording(recorded, labelOf)
	return page
}

func (p *Page) addRecording(document result.Document, labelOf func(id string) string) {
	p.Gist = gist.Gist{Title: p.Title, Answer: "A Go benchmark that you can run in your browser."}
	if len(document.Runs) == 0 {
		return
	}
	p.Claims, p.Gist, p.Machine = document.Claims, gist.Of([]result.Document{document}), document.SharedMachine().Describe()
	p.Gist.Title = p.Title
	if document.Sweep != nil {
		for _, crossing := range document.Sweep.Trends[scenarios.Time].Crossings {
			p.Crossings = append(p.Crossings, crossing.Text)
		}
	}
	p.NeedsThreads = slices.ContainsFunc(p.Claims, func(claim result.Claim) bool { return claim.Params[result.ProcsParam] != "" })
	p.Table = [][]string{{"Variant", "Time", "Ratio", "95% interval", "Verdict", "Allocated", "Allocs"}}
	for i, run := range document.Runs {
		var chart Chart
		if document.IsOnAxis(i) {
			chart.Caption = document.Sweep.Param + "=" + document.Sweep.Values[i]
		}
		for _, v := range run.Variants {
			name := labelOf(run.WithoutParams(v.ID))
			chart.Bars, chart.Longest = append(chart.Bars, Bar{name, units.Time(*v.TimeNs), *v.TimeNs}), max(chart.Longest, *v.TimeNs)
			p.Table = append(p.Table, []string{
				strings.TrimSuffix(name+", "+chart.Caption, ", "), units.Time(*v.TimeNs), units.Ratio(*v.Ratio), units.Interval(v.RatioLow, v.RatioHigh, units.Ratio),
				cmp.Or(analysis.Standing(v.Comparison), "baseline"), units.Optional(v.BytesPerOp, units.Bytes), units.Optional(v.AllocsPerOp, units.Count),
			})
		}
		p.Charts = append(p.Charts, chart)
	}
}
