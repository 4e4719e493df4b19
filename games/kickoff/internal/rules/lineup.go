package rules

import (
	"fmt"

	"github.com/isotick/isotick/sim"
)

var teamNames = []string{"blue", "orange"}

var teamOption = sim.ChoiceOption("team", "any", append([]string{"any"}, teamNames...), "the side to play on")

// A Lineup has each seat's team, by seat less one.
type Lineup []Team

// LineupOf returns the teams of a match. Those who have chosen none go to the smaller
// one, and while the two are level, odd seats play blue.
func LineupOf(options sim.Options) Lineup {
	lineup := make(Lineup, playersOption.In(options))
	teams := sim.SplitTeams(teamOption, options, len(lineup), teamNames...)
	for i := range lineup {
		lineup[i] = Team(teams.Of(sim.Seat(i + 1)))
	}
	return lineup
}

// Of returns a seat's team.
func (l Lineup) Of(seat sim.Seat) Team { return l[seat-1] }

// place returns how many of its team come before a seat.
func (l Lineup) place(seat sim.Seat) (n int) {
	for _, team := range l[:seat-1] {
		if team == l.Of(seat) {
			n++
		}
	}
	return n
}

func (l Lineup) check() error {
	for i, team := range l {
		if l.place(sim.Seat(i+1)) >= (len(l)+1)/2 {
			return fmt.Errorf("the %s team is full", teamNames[team])
		}
	}
	return nil
}
