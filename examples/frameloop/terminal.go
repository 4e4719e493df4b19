//go:build !js

package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A terminal stands in for an engine: it has keys and a screen.
type terminal struct {
	caption string
	keys    chan byte
	heading heading
	before  *term.State
}

func openTerminal() (*terminal, error) {
	before, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return nil, fmt.Errorf("this example needs a terminal: %w", err)
	}
	t := &terminal{keys: make(chan byte, 16), before: before}
	go func() {
		defer close(t.keys)
		for key := [1]byte{}; ; t.keys <- key[0] {
			if _, err := os.Stdin.Read(key[:]); err != nil {
				return
			}
		}
	}()
	fmt.Print("\x1b[2J") // clears the screen
	return t, nil
}

func (t *terminal) close() error { return term.Restore(int(os.Stdin.Fd()), t.before) }

// steer is the player as a pilot.
func (t *terminal) steer(c *isotick.Controls) { c.Input(t.heading) }

var headings = map[byte]heading{'w': {0, -1}, 'a': {-1, 0}, 's': {0, 1}, 'd': {1, 0}}

const ctrlC = 3

// frame reads a key and draws, and reports whether to go on.
func (t *terminal) frame(s *sim.Simulation) bool {
	select {
	case key, open := <-t.keys:
		if !open || key == 'q' || key == ctrlC {
			return false
		}
		t.heading = headings[key]
	default:
	}
	fmt.Printf("\x1b[HW, A, S and D steer, and Q quits. %s\r\n", t.caption)
	if s != nil {
		fmt.Print(picture(s.Reader()))
	}
	return true
}

func picture(r sim.Reader) string {
	var text strings.Builder
	var painted [seats + 1]int
	floor := ecs.ReadGrid[sim.Seat](r.World, "floor")
	for i := range width * height {
		painted[floor.Get(i)]++
		if text.WriteString([]string{" .", "##", "()"}[floor.Get(i)]); i%width == width-1 {
			text.WriteString("\r\n")
		}
	}
	fmt.Fprintf(&text, "## %-4d () %-4d tick %d, hash %s\r\n", painted[1], painted[2], r.Tick(), r.Hash())
	return text.String()
}
