// Wolfsheep is the classic model of predators and prey. docs/reference/models.md describes it.
//
//	go run ./examples/wolfsheep play
package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/examples/wolfsheep/internal/model"
	"github.com/isotick/isotick/view"
)

func main() { cli.Main(&isotick.Game{Rules: model.Rules, View: &view.View{New: newView}}) }
