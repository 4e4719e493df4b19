//go:build !js

package cli

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func TestJoiningAnAuthoritativeMatchReportsOwnResultAndTime(t *testing.T) {
	// Its ten ticks take a second, and 90 seconds of its own time.
	game := &isotick.Game{
		Rules: &sim.Rules{
			Name: "dash", Rate: sim.Rate{Ticks: 10, Seconds: 1}, Seats: sim.IntOption("players", 1, 1, 1, "how many play"),
			Setup: func(s *sim.Simulation, _ sim.Config) error {
				s.TimeScale.Add("fast", func(fixed.Num) fixed.Num { return fixed.Int(9) })
				s.AddSystem(sim.Func("end", 0, func(step *sim.Step) {
					if step.Tick == 9 {
						step.End()
					}
				}))
				return nil
			},
		},
		View: &view.View{
			New: func(sim.Reader, view.Viewpoint) func(*view.Frame) { return func(*view.Frame) {} },
			Result: func(sim.Reader, view.Viewpoint) view.Result {
				return view.Result{Outcome: view.Won, Heading: "Home first"}
			},
		},
	}
	host, err := server.Listen(server.Config{Games: []*isotick.Game{game}, Addr: "127.0.0.1:0", Folder: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = host.Shutdown(t.Context()) }()
	match, err := host.Create(server.MatchConfig{Game: "dash", Mode: netplay.Authoritative, StartWith: 1})
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	s := &Shell{Context: t.Context(), Games: []*isotick.Game{game}, stdout: &out, stderr: &out, format: "human"}
	status := s.dispatch([]string{"join", match.Link(), "--name", "Ada"}, nil)
	if status != OK || !regexp.MustCompile(`(?s)10 \(1:30[.0]*, game over\).*\nAda +.*Home first`).Match(out.Bytes()) {
		t.Errorf("it ends with %v, and says:\n%s", status, &out)
	}
}
