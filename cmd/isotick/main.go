// Isotick runs, records and proves matches of the bundled games, and has the
// tools that belong to no game's own program. See "isotick --help".
package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	_ "github.com/isotick/isotick/cli/cluster"
	_ "github.com/isotick/isotick/cli/parquet"
	_ "github.com/isotick/isotick/cli/plot"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
)

var games = []*isotick.Game{
	frontier.Game,
	horde.Game,
	kickoff.Game,
}

func main() {
	serveGoVet()
	cli.App{Games: games, Commands: tools()}.Main()
}
