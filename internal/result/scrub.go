package result

import (
	"regexp"
	"slices"
	"strings"

	"benchpad/internal/runner/protocol"
)

var (
	homeFolder = protocol.Pattern(`(^|[^\w./-])(?:/(?:home|Users)/[^/\s]+|/root\b|[A-Za-z]:[\\/]+Users[\\/]+(?:[^\\/\n:]+[\\/]|[^\\/\s]+))`)
	folders    = protocol.Pattern(`(^|[\s"'(\[=])(?:[A-Za-z]:[\\/]|~[\\/]?|/)(?:[^\s\\/:"']+[\\/]+)+`)
)

// Scrub takes folders, and these private words, out of all that a program printed or was given.
// The source and the benchmarks' names are left as they are: their author sees them.
func (d *Document) Scrub(private ...string) {
	hide := func(text string) string {
		for _, word := range private {
			if word != "" && strings.Contains(text, word) {
				whole, hidden := regexp.MustCompile(`(^|\W)`+regexp.QuoteMeta(word)+`($|\W)`), "${1}"+standIn(word)+"${2}"
				// Twice, as a match uses up the character that would begin its neighbour's.
				text = whole.ReplaceAllString(whole.ReplaceAllString(text, hidden), hidden)
			}
		}
		return homeFolder().ReplaceAllString(text, "$1~")
	}
	printed := func(texts ...*string) {
		for _, text := range texts {
			if *text != "" {
				*text = folders().ReplaceAllString(hide(*text), "$1…/")
			}
		}
	}
	suites, environments := []*Suite{d.Suite}, []map[string]string{}
	if d.Against != nil {
		suites, environments = append(suites, d.Against.Suite), append(environments, d.Against.Environment)
		printed(&d.Against.Before, &d.Against.After)
	}
	for _, suite := range slices.DeleteFunc(suites, func(s *Suite) bool { return s == nil }) {
		printed(&suite.Output, &suite.TestFailure)
		// A flag's value may look like a path and be none, as a route does.
		for i, flag := range suite.Flags {
			suite.Flags[i].Default, suite.Flags[i].Value = hide(flag.Default), hide(flag.Value)
		}
	}
	if d.Job != nil {
		for name, value := range d.Job.Settings {
			d.Job.Settings[name] = hide(value)
		}
	}
	for _, run := range d.Runs {
		environments = append(environments, run.Environment, run.Tags)
		for name, value := range run.Params {
			if text, isText := value.(string); isText && d.Suite != nil && d.Suite.hasFlag(name) {
				run.Params[name] = hide(text)
			}
		}
		for i := range run.Warnings {
			printed(&run.Warnings[i].Message)
		}
		for _, side := range run.Sides() {
			printed(&side.Error, &side.Skipped, &side.Output)
			if side.Profile != nil {
				printed(&side.Profile.Error)
			}
		}
	}
	for _, settings := range environments {
		for name, value := range settings {
			printed(&value)
			settings[name] = value
		}
	}
}

// standIn keeps a path's last part, so that two inputs still differ. It is a template for a replacement.
func standIn(word string) string {
	word = homeFolder().ReplaceAllString(word, "$1~")
	if at := strings.LastIndexAny(word, `/\`); at >= 0 {
		return "…/" + strings.ReplaceAll(word[at+1:], "$", "$$")
	}
	return "…"
}
