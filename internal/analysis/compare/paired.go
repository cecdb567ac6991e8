package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
	"benchpad/internal/text/units"
)

// A Paired is the text of one report on paired results, which are of one or more packages.
type Paired struct {
	// Gate is its ruling in a sentence, which comes first.
	Gate string
	// Tests is their outcome, unless they failed: an alert says that.
	Tests  string
	Alerts []Alert
	Answer string
	Notes  []string
	// Grid has the rows that changed, the worst first. Rest has a line for each kind of the others.
	Grid Grid
	Rest []Rest
	// Conditions describe the machine, the two sides, and the time that it all took.
	Conditions []string
}

// An Alert has what the tests printed, if it is about them.
type Alert struct{ Text, Failure string }

// A Rest stands for the rows of one outcome. Reach covers their intervals, if they have any.
type Rest struct {
	Text, Reach string
	Outcome     result.Outcome
}

// AreOneReport reports whether results are the packages of one paired run.
func AreOneReport(results []result.Document) bool {
	subjects := map[string]bool{}
	for _, document := range results {
		if !document.IsPaired() || len(document.Runs) == 0 {
			return false
		}
		first, own := results[0], document.Against
		if own.Before != first.Against.Before || own.After != first.Against.After || machineKey(document.Runs[0]) != machineKey(first.Runs[0]) {
			return false
		}
		subjects[document.Runs[0].Scenario] = true
	}
	return len(results) > 0 && len(subjects) == len(results)
}

// PairedReport takes results that [AreOneReport].
func PairedReport(results []result.Document) Paired {
	changes, against := analysis.ChangesIn(results...), results[0].Against
	report := Paired{Gate: changes.GateAnswer(), Tests: testsOf(results), Answer: changes.Answer(), Conditions: conditionsOf(results)}
	report.addRemarks(results)
	report.Grid = Grid{{"Benchmark", against.Before, against.After, "Change", "95% interval", "Verdict", "Allocated", "Allocs"}}
	words := map[result.Outcome]string{result.WasNotReached: "not reached", result.Unchanged: "unchanged", result.HasSameCode: "with the same code"}
	rest := map[result.Outcome][]analysis.ChangedRow{}
	for _, row := range changes.Rows {
		needsLook := row.CodeChanged || row.RenamedFrom != "" || row.Change != nil && row.Gate != "" && row.Gate != result.Passed
		if words[row.Outcome] != "" && !needsLook {
			rest[row.Outcome] = append(rest[row.Outcome], row)
		} else {
			report.Grid = append(report.Grid, pairedCells(row))
		}
	}
	for _, outcome := range result.Outcomes {
		if rows := rest[outcome]; len(rows) > 0 {
			line := Rest{Text: fmt.Sprintf("%d %s: %s", len(rows), words[outcome], analysis.NamesOf(rows)), Outcome: outcome}
			if outcome == result.Unchanged {
				line.Reach = strings.Trim(analysis.Reach(rows), " ()")
			}
			report.Rest = append(report.Rest, line)
		}
	}
	if slices.ContainsFunc(changes.Rows, func(row analysis.ChangedRow) bool { return analysis.NeedsTime(*row.Variant) }) {
		report.Notes = append(report.Notes, "The budget ran out before the gate had ruled on every benchmark. Raise --budget, or choose fewer with --bench.")
	}
	return report
}

// addRemarks says what several packages have in common only once.
func (p *Paired) addRemarks(results []result.Document) {
	var alerts []Alert
	var notes []string
	packagesOf := map[any][]string{}
	for _, document := range results {
		for _, text := range document.Alerts() {
			alert := Alert{text, document.FailureOf(text)}
			if packagesOf[alert] == nil {
				alerts = append(alerts, alert)
			}
			packagesOf[alert] = append(packagesOf[alert], document.NameAmong(results))
		}
		for _, note := range document.Notes() {
			if packagesOf[note] == nil {
				notes = append(notes, note)
			}
			packagesOf[note] = append(packagesOf[note], document.NameAmong(results))
		}
	}
	whose := func(remark any) string {
		return strings.TrimPrefix(analysis.Names(packagesOf[remark], "and")+": ", ": ")
	}
	for _, alert := range alerts {
		p.Alerts = append(p.Alerts, Alert{whose(alert) + alert.Text, alert.Failure})
	}
	for _, note := range notes {
		p.Notes = append(p.Notes, whose(note)+note)
	}
}

var rulingWords = map[result.Ruling]string{result.Failed: "fails the gate", result.Open: "still open", result.Accepted: "accepted"}

func pairedCells(row analysis.ChangedRow) []string {
	before, change := cmp.Or(row.Before, &result.Variant{}), cmp.Or(row.Change, &result.Change{})
	percent, interval := units.Absent, units.Absent
	if row.Change != nil {
		percent = units.Percent(change.Ratio)
	}
	if change.RatioLow != nil && change.RatioHigh != nil {
		interval = units.Percent(*change.RatioLow) + " to " + units.Percent(*change.RatioHigh)
	}
	verdict := []string{string(row.Outcome)}
	if row.Outcome == result.AllocatesMore && change.Verdict == result.Faster {
		verdict = []string{"faster", string(row.Outcome)}
	}
	for _, unit := range slices.Sorted(maps.Keys(change.Metrics)) {
		verdict = append(verdict, fromTo(before.Metric(unit), row.Metric(unit), units.Count)+" "+unit)
	}
	if row.CodeChanged {
		verdict = append(verdict, "its own code changed")
	}
	if row.RenamedFrom != "" {
		verdict = append(verdict, "renamed from "+row.RenamedFrom)
	}
	if word := rulingWords[row.Gate]; word != "" && (row.Change != nil || row.Gate == result.Accepted) {
		verdict = append(verdict, word)
	}
	bytes, allocs := shifted(before.BytesPerOp, row.BytesPerOp, change.Bytes, units.Bytes), shifted(before.AllocsPerOp, row.AllocsPerOp, change.Allocs, units.Count)
	if row.Outcome == result.Fails {
		// The old counts would pass for the new ones.
		bytes, allocs = units.Absent, units.Absent
	}
	return []string{
		row.Name, units.Optional(before.TimeNs, units.Time), units.Optional(row.TimeNs, units.Time), percent, interval, strings.Join(verdict, ", "),
		bytes, allocs,
	}
}

// shifted writes a count that has not changed only once.
func shifted(before, after *float64, shift *result.Shift, write func(float64) string) string {
	switch {
	case shift == nil || shift.Is(result.Equal):
		return units.Optional(cmp.Or(after, before), write)
	case shift.High == nil:
		return fromTo(before, after, write)
	}
	return fmt.Sprintf("%s (%s ± %s)", fromTo(before, after, write), units.Signed(shift.By, write), write(max(0, *shift.High-shift.By)))
}

func testsOf(results []result.Document) string {
	passed := 0
	for _, document := range results {
		if document.TestsFailed() || document.Suite == nil && document.Runs[0].Variants[0].Error != "" {
			return ""
		} else if document.Suite != nil {
			passed += document.Suite.Tests
		}
	}
	if passed == 0 {
		return "No tests ran."
	}
	return fmt.Sprintf("Tests passed: %d.", passed)
}

func conditionsOf(results []result.Document) []string {
	// A package that did not build has less to tell.
	document := results[max(0, slices.IndexFunc(results, func(d result.Document) bool { return d.Suite != nil }))]
	run, against := document.Runs[0], document.Against
	side := func(role, name, goVersion string, environment map[string]string) string {
		environment = maps.Clone(environment)
		maps.DeleteFunc(environment, func(setting, value string) bool { return strings.Contains(" "+name+" ", " "+setting+"="+value+" ") })
		return strings.TrimSuffix(strings.TrimSuffix(fmt.Sprintf("%s: %s, %s, with %s", role, name, goVersion, result.Pairs(environment)), ", with "), ", ")
	}
	machine := document.SharedMachine()
	machine.GoVersion = ""
	conditions := []string{
		strings.TrimPrefix(machine.Label+": ", ": ") + machine.Describe(),
		side("Before", against.Before, cmp.Or(against.GoVersion, run.Machine.GoVersion), against.Environment),
		side("After", against.After, run.Machine.GoVersion, run.Environment),
	}
	flags := map[string]string{}
	var spent result.Spent
	for _, each := range results {
		for name, value := range each.Runs[0].OwnSettings() {
			flags["-"+name] = value
		}
		spent.Add(each.Spent)
	}
	if len(flags) > 0 {
		conditions = append(conditions, "Flags of the tests, on both sides: "+result.Pairs(flags))
	}
	if spent.BuildingNs > 0 {
		conditions = append(conditions,
			fmt.Sprintf("Time: %.1f s measuring, %.1f s building, %.1f s in tests", spent.MeasuringNs/1e9, spent.BuildingNs/1e9, spent.TestingNs/1e9))
	}
	return conditions
}
