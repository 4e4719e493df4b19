//go:build !js

package cli

import "github.com/isotick/isotick"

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

// servePage does nothing outside a browser.
func servePage([]*isotick.Game) {}
