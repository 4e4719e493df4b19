//go:build !js

package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
)

func goRight(c *isotick.Controls) { c.Input(heading{X: 1}) }

// playUntil runs the loop until the picture has some text.
func playUntil(m *match, text string) error {
	missing := errors.New("the picture never had " + text)
	return errors.Join(loop(m, func(s *sim.Simulation) bool {
		if s != nil && strings.Contains(picture(s.Reader()), text) {
			missing = nil
		}
		return missing != nil
	}), missing)
}

func TestTheLoopPlaysLocally(t *testing.T) {
	m, err := playLocally(goRight)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(playUntil(m, "######"), m.close()); err != nil {
		t.Error(err)
	}
}

func TestHostAndGuestSeeEachOther(t *testing.T) {
	hosts, link, err := host(goRight)
	if err != nil {
		t.Fatal(err)
	}
	guests, err := join(link, goRight)
	if err != nil {
		t.Fatal(err)
	}
	seen := make(chan error)
	go func() { seen <- playUntil(guests, "######") }()
	if err := errors.Join(playUntil(hosts, "()()()"), <-seen, guests.close(), hosts.close()); err != nil {
		t.Error(err)
	}
}
