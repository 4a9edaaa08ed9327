package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressSteps = 1000

// progress is a bar on a terminal. The zero value shows nothing.
type progress struct{ bar *progressbar.ProgressBar }

// start makes the bar if w is a terminal.
func (p *progress) start(w io.Writer) {
	if !isTerminal(w) {
		return
	}
	p.bar = progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription("tracing"),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

// show moves the bar to a share of the work. A bar that cannot be drawn is no reason to stop.
func (p *progress) show(share float64) {
	if p.bar != nil {
		_ = p.bar.Set(int(share * progressSteps))
	}
}

// clear wipes the bar until it next moves, to make way for other text.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
