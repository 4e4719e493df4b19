// Schelling is the classic model of segregation. docs/reference/models.md describes it.
//
//	go run ./examples/schelling play
package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/examples/schelling/internal/model"
	"github.com/isotick/isotick/view"
)

func main() { cli.Main(&isotick.Game{Rules: model.Rules, View: &view.View{New: newView}}) }
