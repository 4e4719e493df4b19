//go:build !js

package debugger

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// A pace says that from a tick on, each takes so many seconds of the game's own time.
type pace struct {
	Tick    sim.Tick `json:"tick"`
	Seconds float64  `json:"seconds"` // as that tick begins
	Period  float64  `json:"period"`
}

// A gameClock follows the game's own time, which slow motion takes away from the count of ticks.
type gameClock struct {
	paces []pace
	dt    fixed.Num
}

// note takes a tick that began at some time.
func (c *gameClock) note(began sim.Time, result *sim.TickResult) {
	if len(c.paces) == 0 || result.DT != c.dt {
		c.dt = result.DT
		c.paces = append(c.paces, pace{result.Source.Index, float64(began.Seconds) + began.Fraction.Float64(), c.dt.Float64()})
	}
}

// clock returns the paces after those that the page has.
func (s *session) clock(known int) (any, error) {
	h := s.history
	h.findings.Lock()
	defer h.findings.Unlock()
	return append([]pace{}, h.clock.paces[min(max(known, 0), len(h.clock.paces)):]...), nil
}
