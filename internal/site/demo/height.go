package demo

import (
	"cmp"
	"fmt"
	"math"
	"unicode/utf8"

	"benchpad/internal/result"
)

// A height is the room that a snippet keeps for its demo, so that the text below does not
// move as it loads. The figures are those of web/src/embed/view/view.css, in pixels, and
// web/e2e/export.spec.ts holds the two together.
type height struct{ wide, narrow int }

const (
	// The widths within a demo's padding, in a blog's column and on a phone.
	wideRoom, narrowRoom = 560, 280
	// A window under this width has the narrow layout.
	narrowWindow = 530
)

// css steps from one height to the other, as a style attribute can hold no media query.
func (h height) css() string {
	return fmt.Sprintf("clamp(%dpx,(%dpx - 100vw)*999,%dpx)", h.wide, narrowWindow, h.narrow)
}

func (d Demo) height() height {
	wide := d.heightIn(wideRoom)
	return height{wide, max(wide, d.heightIn(narrowRoom))}
}

func (d Demo) heightIn(room int) int {
	const (
		frame, runBar, chartHead, plot, listing, gap = 30, 46, 40, 264, 250, 12
		// An answer about many variants is about this long, and the small print beneath it.
		answerLength, smallPrintLength = 250, 130
	)
	rowHeight, controlsInRow := 30, 3
	if room < wideRoom {
		rowHeight, controlsInRow = 50, 2
	}
	lines := func(characters int, characterWidth float64) int {
		// A line loses about half a word at its end.
		return int(math.Ceil(float64(characters) * characterWidth / float64(room-30)))
	}
	total := frame + 22*lines(utf8.RuneCountInString(cmp.Or(d.Heading, d.Title)), 8.8) + gap + runBar + gap + chartHead + gap +
		21*lines(max(answerLength, len(d.answer())), 7.6) + gap + 17*lines(smallPrintLength, 6.2) + gap + 20
	total += (len(d.Controls) + controlsInRow - 1) / controlsInRow * 62
	rows, lineCount := d.chart()
	if total += rows * rowHeight; lineCount > 0 {
		// The key has a line for each variant, as it does once two charts stand side by side. A trend takes longer to say.
		total += plot + 19*lineCount + 21
	}
	if d.Result != nil {
		for _, alert := range d.Result.Alerts() {
			total += gap + 21*lines(len(alert)+len("Author: "), 7.6)
		}
	}
	// Without the author's result, the recorded one may have a warning.
	if d.Result == nil || len(d.Result.Notes()) > 0 {
		total += gap + 21
	}
	if d.Result != nil && d.Result.IsPaired() {
		const axis = 30
		total += axis
	}
	if d.Code {
		total += listing
	}
	return (total + 9) / 10 * 10
}

// chart counts the variants that have a row, and those that have a line.
func (d Demo) chart() (rows, lines int) {
	if len(d.runs()) == 0 && d.IsSweep {
		return 0, d.Rows
	}
	if len(d.runs()) == 0 {
		return d.Rows, 0
	}
	onLines := map[string]bool{}
	for i, run := range d.runs() {
		for _, variant := range run.Variants {
			if sweep := d.Result.Sweep; sweep != nil && sweep.Values[i] != "" {
				onLines[result.Stem(variant.ID, sweep.Param)] = true
			} else {
				rows++
			}
		}
	}
	return rows, len(onLines)
}
