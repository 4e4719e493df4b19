package web

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/web/internal/host"
)

// ServeWorker runs the games for the page, if its Web Worker started this program,
// and then never returns. Otherwise it returns at once. cli.Main calls it.
func ServeWorker(games []*isotick.Game) {
	if host.InWorker() {
		host.ServeWorker(host.Config{Games: games})
	}
}
