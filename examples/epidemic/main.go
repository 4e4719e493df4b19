// Epidemic is an agent-based model of an outbreak, with all of Isotick's
// commands. docs/reference/models.md describes it.
//
//	go run ./examples/epidemic sweep epidemic --seeds 1-20 --set r0=1.5,2,3 --plot r0.svg
package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	_ "github.com/isotick/isotick/cli/parquet"
	_ "github.com/isotick/isotick/cli/plot"
	"github.com/isotick/isotick/examples/epidemic/internal/sir"
)

func main() {
	cli.Main(&isotick.Game{Rules: sir.Rules, Summary: "An outbreak among people who are susceptible, infectious or recovered"})
}
