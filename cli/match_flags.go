//go:build !js

package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

const (
	defaultPlayers = 2
	maxPrediction  = 64
)

// matchFlags are the settings of a networked match.
type matchFlags struct {
	config  sim.Config
	players int
	mode    string
}

func (m *matchFlags) bind(f *Flags) {
	Number(f, &m.players, "players", 1, sim.MaxSeats, "have `N` seats (default 2)")
	f.Options(&m.config.Options)
	f.Choice(&m.mode, "mode", []string{string(netplay.Lockstep), string(netplay.Rollback), string(netplay.Authoritative)},
		"play in this `MODE`: lockstep, rollback, or authoritative, in which only the server simulates (default rollback for a game with inputs and 20 or more ticks a second)")
}

// settle puts the number of players among the options, and checks them.
func (m *matchFlags) settle(game *isotick.Game) error {
	options, seats := m.config.Options, game.Rules.SeatsOption().Name
	_, set := options[seats]
	switch {
	case m.players > 0 && set:
		return fmt.Errorf("give --players or --set %s=N, not both", seats)
	case m.players > 0 && seats == "":
		return fmt.Errorf("%s has no option for the number of seats, so leave out --players", game.Rules.Name)
	case m.players > 0:
		options[seats] = strconv.Itoa(m.players)
	case seats != "" && !set:
		options[seats] = strconv.Itoa(defaultPlayers)
	}
	_, err := game.Rules.OptionsFor(sim.Config{Options: options})
	return err
}

func bindPrediction(f *Flags, c *netplay.ClientConfig) {
	Number(f, &c.Window, "window", 1, maxPrediction, "predict at most `N` ticks (default 8)")
	Number(f, &c.Delay, "delay", 0, maxPrediction, "delay inputs by at least `N` ticks")
}

// duration binds a length of time that is not negative.
func (f *Flags) duration(d *time.Duration, name, help string) {
	fallback := ""
	if *d != 0 {
		fallback = d.String()
	}
	f.add(name, fallback, help, func(text string) (err error) {
		if *d, err = time.ParseDuration(text); err != nil || *d < 0 {
			return errors.New("it is not a time with its unit, such as 200ms or 5s")
		}
		return nil
	})
}

// share binds a fraction, which may also be given in percent.
func (f *Flags) share(share *float64, name, help string) {
	f.Func(name, help, func(text string) (err error) {
		number, percent := strings.CutSuffix(text, "%")
		if *share, err = strconv.ParseFloat(number, 64); percent {
			*share /= 100
		}
		if err != nil || !(*share >= 0 && *share <= 1) {
			return errors.New("it is not a share from 0 to 1, such as 0.1 or 10%")
		}
		return nil
	})
}
