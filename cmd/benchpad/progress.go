package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/schollz/progressbar/v3"

	"benchpad/internal/engine"
)

// A progressBar draws on a terminal, and keeps out of logs and pipes.
type progressBar struct{ bar *progressbar.ProgressBar }

func newProgressBar(w io.Writer) progressBar {
	if !isTerminal(w) {
		w = io.Discard
	}
	return progressBar{progressbar.NewOptions(100,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetDescription(label("starting")),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetRenderBlankState(true),
	)}
}

func label(text string) string { return fmt.Sprintf("%-28s", text) }

func (p progressBar) show(_ context.Context, progress engine.Progress) {
	text := string(progress.Phase)
	if sweep := progress.Earlier.Sweep; sweep != nil {
		text = fmt.Sprintf("%d/%d %s", len(progress.Earlier.Runs)+1, len(sweep.Values), text)
	}
	if progress.LeftNs > 0 {
		text += fmt.Sprintf(", %.0f s left", math.Ceil(time.Duration(progress.LeftNs).Seconds()))
	}
	p.bar.Describe(label(text))
	_ = p.bar.Set(int(100 * progress.Done)) // A bar that cannot be drawn should not end a run.
}

func (p progressBar) clear() { _ = p.bar.Clear() }
