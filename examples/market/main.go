// Market is a model of traders at an order book, with all of Isotick's
// commands. docs/reference/models.md describes it.
//
//	go run ./examples/market sweep market --seeds 1-50 --set chartists=0,0.2,0.4 --plot chartists.svg
package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	_ "github.com/isotick/isotick/cli/parquet"
	_ "github.com/isotick/isotick/cli/plot"
	"github.com/isotick/isotick/examples/market/internal/exchange"
)

func main() {
	cli.Main(&isotick.Game{Rules: exchange.Rules, Summary: "Traders who buy and sell one share through a limit order book"})
}
