//go:build !js

package cli

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sweep"
)

// commands are those of every game's program, in the order of the help.
func commands() []Command {
	return []Command{
		runCommand(),
		playCommand(),
		webBuildCommand(),
		gamesCommand(),
		verifyCommand(),
		replayPlayCommand(),
		infoCommand(),
		renderCommand(),
		benchmarkCommand(),
		verifyCheckpointsCommand(),
		diffCheckpointsCommand(),
		listCommand(),
		exportCommand(),
		importCommand(),
		inspectCommand(),
		traceRecordCommand(),
		traceImportCommand(),
		traceDiffCommand(),
		sweepCommand(),
		workerCommand(),
		netsimCommand(),
		serveCommand(),
		joinCommand(),
		doctorCommand(),
	}
}

// serveIfAsked never returns in a process that was started for one run of a sweep.
func serveIfAsked(games []*isotick.Game) { sweep.Isolate(games...) }
