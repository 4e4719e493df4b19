//go:build !js

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilInterrupted returns a context that ends at Ctrl-C, at SIGTERM, or when the
// terminal is closed. A second Ctrl-C or SIGTERM ends the program at once.
func untilInterrupted(parent context.Context) (context.Context, context.CancelFunc) {
	stopHangUps := func() {}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		// These stay caught, since the terminal and the shell each send one.
		parent, stopHangUps = signal.NotifyContext(parent, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	interrupted, cancel := context.WithCancel(context.WithoutCancel(ctx))
	forget := context.AfterFunc(ctx, func() {
		stop()
		// Whatever read the output may be gone too, which must not keep files unfinished.
		signal.Ignore(syscall.SIGPIPE)
		cancel()
	})
	return interrupted, func() {
		forget()
		stop()
		stopHangUps()
		cancel()
	}
}
