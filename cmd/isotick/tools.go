//go:build !js

package main

import "github.com/isotick/isotick/cli"

// tools are the commands that only this program has.
func tools() []cli.Command {
	return []cli.Command{
		newCommand(),
		vetCommand(),
		mapInfoCommand(),
		pathBenchCommand(),
	}
}
