package diff

import "benchpad/scenarios"

const intro = "A list is rendered to a virtual DOM, with an event handler on every row. An update adds one row, " +
	"renders the list again, diffs the two trees and encodes the patch. Each render makes new handlers, " +
	"and the diff has to send every one that it cannot prove to be the same as before."

var text = scenarios.Text{
	Why: "Go can neither compare two funcs nor look inside one, so `opaque` sends every handler every time. " +
		"The others write a handler as a struct of captured values, which can be compared. `shallow` stops at a " +
		"captured handler, so a single wrapper is enough to make it send as much as `opaque`.\n\n" +
		"A needless edit costs a few bytes, but a missing one leaves a stale handler behind. So whatever is in doubt " +
		"is sent: a func, a NaN, or a pointer, slice or map that is not the very same one. Pointers are never " +
		"followed, which also makes cycles harmless.\n\n" +
		"Reflection takes time for every wrapper, and `recursive-cached` saves none of that time: it still reads each " +
		"field by reflection, and has to look up each handler's comparer first. `typed` stays close to `opaque`.",
	When: "When patches cross a network or are costly to apply, and a long list changes a little at a time. " +
		"The gain is in bytes, and not in time: every variant still renders and walks the whole list, " +
		"and neither sending the patch nor applying it is timed here.",
	DotNet: "The C# compiler turns a closure into a class, whose fields the post reads by reflection. Here that " +
		"class is written out as a struct, and its type stands for the delegate's method. `shallow` is the series' " +
		"first fix, which two-way binding defeats by wrapping the setter in a second closure, and `recursive` is " +
		"its final one. `recursive-cached` and `typed` are not in the post.\n\n" +
		"Go's own `==` also compares such structs to any depth, but it panics on a captured func, slice or map.",
}

var sizeByRows = scenarios.View{Metric: patchBytes, Log: true, Sweep: &scenarios.Sweep{Param: rowCount.Name}}

var presets = []scenarios.Preset{
	{
		ID: "click", Name: "One level is enough for a click",
		Point:    "With no wrapper around the handler, only the patch of `opaque` grows with the list.",
		Settings: map[string]string{"nesting": "0"},
		View:     sizeByRows,
	},
	{
		ID: "wrapper", Name: "One wrapper defeats shallow",
		Point: "From the first wrapper on, `shallow` sends every handler again, just as `opaque` does.",
		View:  scenarios.View{Metric: editCount, Sweep: &scenarios.Sweep{Param: nesting.Name}},
	},
	{
		ID: "changed", Name: "What has changed must be sent",
		Point: "The saving shrinks as more rows capture a new value, and is gone once all of them do.",
		View:  scenarios.View{Metric: patchBytes, Sweep: &scenarios.Sweep{Param: changed.Name}},
	},
	{
		ID: "time", Name: "A small patch is no quicker to make",
		Point: "Every variant renders and walks the whole list, so the times are close, and reflection only adds to them.",
		View:  scenarios.View{Metric: scenarios.Time},
	},
}
