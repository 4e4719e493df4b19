// Package horde is a top-down arena shooter for one to four players;
// docs/reference/horde.md is its manual. It is built on Isotick's public packages alone,
// and its rules are meant to be copied from.
package horde

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/horde/internal/display"
	"github.com/isotick/isotick/games/horde/internal/page"
	"github.com/isotick/isotick/games/horde/internal/pilot"
	"github.com/isotick/isotick/games/horde/internal/rules"
)

// Game is Horde.
var Game = &isotick.Game{
	Rules:     rules.Rules,
	Summary:   "Arena shooter for 1 to 4 players: survival, rush and quests",
	Autopilot: pilot.New,
	View:      display.View,
	Keys:      display.Keys,
	Terms:     display.Terms,
	Page:      page.Files,
}
