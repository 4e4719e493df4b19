package main

import "github.com/isotick/isotick/cli"

// A browser has no use for the tools.

func tools() []cli.Command { return nil }
func serveGoVet()          {}
