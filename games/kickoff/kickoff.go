// Package kickoff is a ball game for two to four players, among crates and
// swinging gates; docs/reference/kickoff.md is its manual. It shows how a game uses package
// physics.
package kickoff

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/kickoff/internal/display"
	"github.com/isotick/isotick/games/kickoff/internal/page"
	"github.com/isotick/isotick/games/kickoff/internal/pilot"
	"github.com/isotick/isotick/games/kickoff/internal/rules"
)

// Game is Kickoff.
var Game = &isotick.Game{
	Rules:     rules.Rules,
	Summary:   "Physics game for 2 to 4 players: drive a puck into the goal",
	Autopilot: pilot.New,
	View:      display.View,
	Keys:      display.Keys,
	Terms:     display.Terms,
	Page:      page.Files,
}
