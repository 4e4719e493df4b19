//go:build !js

package cli

import (
	"fmt"

	"github.com/isotick/isotick/web"
)

// addPage gives the server its page, if a game has a view. A wasm that was given
// is checked now. Any other waits for the first browser, since native clients
// need none, but the operator hears now if there will be none.
func (c *serve) addPage(s *Shell) error {
	games := web.WithViews(s.Games)
	if len(games) == 0 {
		if c.wasm != "" {
			return errNoViews
		}
		return nil
	}
	log := c.config.Log
	lobby := web.NewLobby(games, s.Program, func() (*web.Wasm, error) {
		wasm, err := web.LoadWasm(s.Context, s.Games, string(c.wasm), func(format string, args ...any) { log.Info(fmt.Sprintf(format, args...)) })
		if err != nil && c.wasm == "" {
			log.Error("browsers cannot play", "error", err.Error())
		}
		return wasm, err
	})
	if c.config.Page = lobby; c.wasm == "" {
		c.noWasm = web.CheckWasm(s.Context)
		return nil
	}
	return lobby.Load()
}

// tellOfWasm comes after the links, since scripts take the first line for one.
func (c *serve) tellOfWasm(s *Shell) {
	switch {
	case c.noWasm == nil:
	case c.logFormat == "json":
		c.config.Log.Warn("browsers cannot play", "error", c.noWasm.Error())
	default:
		s.Note("Browsers cannot play on this server, though \"join\" works: %v", c.noWasm)
	}
}
