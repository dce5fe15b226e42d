package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay = time.Second      // a shorter run shows nothing
	logInterval   = 10 * time.Second // between lines, where there is no terminal to redraw
	progressSteps = 1000
)

// A progress shows how far a long run has come: as a bar on a terminal, and as lines in a log.
type progress struct {
	doing    string
	terminal bool
	due      time.Time
	bar      *progressbar.ProgressBar
}

func newProgress(doing string) *progress {
	return &progress{doing: doing, terminal: term.IsTerminal(int(os.Stderr.Fd())), due: time.Now().Add(progressDelay)}
}

func (p *progress) set(done float64) {
	switch {
	case time.Now().Before(p.due) || done >= 1:
	case p.terminal:
		if p.bar == nil {
			p.bar = progressbar.NewOptions(progressSteps,
				progressbar.OptionSetDescription(p.doing),
				progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetPredictTime(false),
				progressbar.OptionThrottle(100*time.Millisecond))
		}
		p.bar.Set(int(done * progressSteps))
	default:
		fmt.Fprintf(os.Stderr, "%s: %d%%\n", p.doing, int(100*done))
		p.due = time.Now().Add(logInterval)
	}
}

// clear takes the bar away, before anything else is printed.
func (p *progress) clear() {
	if p.bar != nil {
		p.bar.Clear()
	}
}
