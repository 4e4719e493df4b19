//go:build !js

// Frameloop plays a game from its own loop, in a terminal, as a program with an
// engine such as Ebitengine would. Steer with W, A, S and D, and quit with Q.
//
//	go run ./examples/frameloop         # against the autopilot
//	go run ./examples/frameloop host    # shows a link, and waits for a guest
//	go run ./examples/frameloop LINK    # is that guest
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
)

// A match is all that the loop knows: it does not care where ticks come from.
type match struct {
	sim    *sim.Simulation // to draw; nil until the match begins
	update func() (sim.Frame, error)
	close  func() error
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) (err error) {
	t, err := openTerminal()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.close()) }()

	var m *match
	switch {
	case len(args) == 0:
		m, err = playLocally(t.steer)
	case args[0] == "host":
		m, t.caption, err = host(t.steer)
	default:
		m, err = join(args[0], t.steer)
	}
	if err != nil {
		return err
	}
	return errors.Join(loop(m, t.frame), m.close())
}

// loop runs the ticks that are due and draws, until the match ends or draw says so.
func loop(m *match, draw func(*sim.Simulation) (goOn bool)) error {
	for range time.Tick(time.Second / 60) {
		frame, err := m.update()
		if err != nil || !draw(m.sim) || frame.Status == sim.Ended {
			return err
		}
	}
	return nil
}

func playLocally(player isotick.Pilot) (*match, error) {
	s, err := game.New(sim.Config{Seed: uint64(time.Now().UnixNano())})
	if err != nil {
		return nil, err
	}
	runner := sim.Runner{Sim: s, Provider: isotick.Pilots(s, func(seat sim.Seat) isotick.Pilot {
		if seat == 1 {
			return player
		}
		return game.Autopilot(s.Reader(), seat)
	})}
	last := time.Now()
	return &match{sim: s, close: s.Stop, update: func() (sim.Frame, error) {
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		return runner.Update(elapsed)
	}}, nil
}

func join(link string, player isotick.Pilot) (*match, error) {
	m := &match{}
	conn, err := server.Dial(context.Background(), link, server.DialConfig{
		Games: []*isotick.Game{game},
		// Begin is called again, with a new simulation, after a repair or a long absence.
		Client: netplay.ClientConfig{Begin: func(run *netplay.Run) error {
			// Of what the pilots do, only the client's own seat is sent.
			m.sim, run.Pilot = run.Sim, isotick.Pilots(run.Sim, func(sim.Seat) isotick.Pilot { return player })
			return nil
		}},
	})
	if err != nil {
		return nil, err
	}
	m.update, m.close = conn.Update, conn.Close
	return m, nil
}

// host runs a server in this program, and joins its match as any guest does. To
// let other machines in, give it another Addr and a PublicURL.
func host(player isotick.Pilot) (_ *match, link string, _ error) {
	lobby, err := server.Listen(server.Config{Games: []*isotick.Game{game}, Addr: "127.0.0.1:0"})
	if err != nil {
		return nil, "", err
	}
	shutDown := func() error {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		return lobby.Shutdown(ctx)
	}
	hosted, err := lobby.Create(server.MatchConfig{Game: game.Rules.Name, StartWith: seats})
	if err != nil {
		return nil, "", errors.Join(err, shutDown())
	}
	m, err := join(hosted.Link(), player)
	if err != nil {
		return nil, "", errors.Join(err, shutDown())
	}
	leave := m.close
	m.close = func() error { return errors.Join(leave(), shutDown()) }
	return m, hosted.Link(), nil
}
