//go:build !js

package main

import "github.com/isotick/isotick/internal/command"

// tools are the commands that only this program has.
func tools() []command.Command {
	return []command.Command{
		newCommand(),
		vetCommand(),
		mapInfoCommand(),
		pathBenchCommand(),
	}
}
