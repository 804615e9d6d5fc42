package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

func stderrIsTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) }

// showProgress keeps a line on the terminal up to date with the step that a build
// is at, once the build has taken long enough to wonder. finish erases it.
func showProgress() (step func(string), finish func()) {
	const (
		patience  = 2 * time.Second
		eraseLine = "\r\x1b[K"
	)
	if !stderrIsTerminal() || os.Getenv("TERM") == "dumb" {
		return nil, func() {}
	}
	steps, finished := make(chan string), make(chan struct{})
	go func() {
		defer close(finished)
		start, current, shown := time.Now(), "", false
		for ticks, open := time.Tick(250*time.Millisecond), true; open; {
			select {
			case current, open = <-steps:
			case <-ticks:
				if elapsed := time.Since(start); elapsed >= patience {
					fmt.Fprintf(os.Stderr, "%sredline: %s (%.0f s)", eraseLine, current, elapsed.Seconds())
					shown = true
				}
			}
		}
		if shown {
			fmt.Fprint(os.Stderr, eraseLine)
		}
	}()
	return func(name string) { steps <- name }, func() { close(steps); <-finished }
}
