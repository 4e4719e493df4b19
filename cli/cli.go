// Package cli gives a game's own program all of Isotick's commands: running,
// recording, verifying and inspecting matches. docs/reference/commands.md lists them.
//
// Three heavy features are separate imports:
//
//	import _ "github.com/isotick/isotick/cli/cluster" // --nats, and the worker command
//	import _ "github.com/isotick/isotick/cli/parquet" // tables and series as Parquet
//	import _ "github.com/isotick/isotick/cli/plot"    // sweep --plot and --series-plot
//
// Built for GOOS=js the program keeps only what a browser needs, and "replay verify".
package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/isotick/isotick"
)

// Main runs the command that the program's arguments name, on the games given,
// and exits.
func Main(games ...*isotick.Game) { App{Games: games}.Main() }

// An App is a program with commands of its own.
type App struct {
	Games []*isotick.Game
	// Commands come after those that every program has.
	Commands []Command
}

// Main runs the command that the program's arguments name, and exits.
func (a App) Main() {
	s := &Shell{
		Context: context.Background(), Games: a.Games, stdout: os.Stdout, stderr: os.Stderr, format: "human",
		Program: strings.TrimSuffix(filepath.Base(os.Args[0]), filepath.Ext(os.Args[0])),
	}
	if err := a.checkGames(); err != nil {
		os.Exit(int(s.refuseGames(err)))
	}
	serveIfAsked(a.Games)
	os.Exit(int(s.dispatch(os.Args[1:], a.Commands)))
}

func (a App) checkGames() error {
	seen := map[string]bool{}
	for i, game := range a.Games {
		if game == nil || game.Rules == nil {
			return fmt.Errorf("game %d of cli.Main has no Rules", i+1)
		}
		if seen[game.Rules.Name] {
			return fmt.Errorf("two games of cli.Main are named %q", game.Rules.Name)
		}
		seen[game.Rules.Name] = true
	}
	return nil
}
