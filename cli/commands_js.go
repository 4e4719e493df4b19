package cli

import (
	"context"
	"io"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/web"
)

// commands are the few that work without a network, a screen or other processes.
func commands() []Command {
	return []Command{
		verifyCommand(),
		doctorCommand(),
	}
}

// serveIfAsked never returns in a page's worker.
func serveIfAsked(games []*isotick.Game) { web.ServeWorker(games) }

func untilInterrupted(parent context.Context) (context.Context, context.CancelFunc) {
	return context.WithCancel(parent)
}

// progress shows nothing, since there is no terminal.
type progress struct{}

func newProgress(io.Writer, string, int64) *progress { return nil }

func (*progress) set(int64) {}
func (*progress) clear()    {}
func (*progress) end()      {}
