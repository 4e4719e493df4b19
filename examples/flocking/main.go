// Flocking is the classic model of birds that fly together. docs/reference/models.md describes it.
//
//	go run ./examples/flocking play
package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/examples/flocking/internal/model"
	"github.com/isotick/isotick/view"
)

func main() { cli.Main(&isotick.Game{Rules: model.Rules, View: &view.View{New: newView}}) }
