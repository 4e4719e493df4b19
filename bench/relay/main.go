//go:build !js

// Relay holds many clients in matches of 10 ticks a second against one server on
// loopback, and reports how late their turns are and what the server uses. The
// server is a second process, so that its figures are its own.
//
//	go run ./bench/relay [-clients 1000] [-seats 100] [-time 15s] [-transport websocket]
//
// With -views it instead plays a bundled game in the authoritative mode, and reports how
// many players a core serves and how many bytes each is sent.
//
//	go run ./bench/relay -views kickoff -clients 40 -seats 4
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
)

const (
	maxClients = 4000
	maxTime    = 2 * time.Minute
	period     = 100 * time.Millisecond
)

var (
	clients   = flag.Int("clients", 1000, "how many play")
	seats     = flag.Int("seats", 100, "in one match")
	length    = flag.Duration("time", 15*time.Second, "how long to measure")
	transport = flag.String("transport", string(server.WebSocket), "websocket or webtransport")
	views     = flag.String("views", "", "frontier, horde or kickoff, to play it in the authoritative mode")
	hosting   = flag.Bool("host", false, "be the server's process")
)

// An order is the size of a typical command of a strategy game.
type order struct{ Tile, Troops int64 }

// The game costs next to nothing, since all its clients share a machine with the server.
var games = []*isotick.Game{{Rules: &sim.Rules{
	Name: "orders", Rate: sim.Rate{Ticks: uint32(time.Second / period), Seconds: 1},
	Setup: func(s *sim.Simulation, _ sim.Config) error {
		s.SetSeats(*seats)
		sent := ecs.RegisterResource(s.World, "sent", order{})
		sim.RegisterCommand(s, sim.CommandKind[order]{Name: "order", Apply: func(_ *sim.Step, _ sim.Seat, o order) { sent.Get().Troops += o.Troops }})
		return nil
	},
}}, frontier.Game, horde.Game, kickoff.Game}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *seats < 1 || *seats > sim.MaxSeats || *clients < 1 || *clients > maxClients || *clients%*seats != 0 || *length < time.Second || *length > maxTime {
		log.Fatalf("give up to %d clients that fill matches of up to %d seats, and a time from 1s to %v", maxClients, sim.MaxSeats, maxTime)
	}
	run := measure
	if *hosting {
		run = host
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// host prints the link of each match, and serves until its input ends.
func host() error {
	const perClient = 4 // connections and requests, all from one address
	limits := server.Limits{Matches: *clients, Memory: 1 << 40, Connections: perClient * maxClients, PerAddress: perClient * maxClients}
	folder, err := os.MkdirTemp("", "isotick-relay")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	s, err := server.Listen(server.Config{Games: games, Addr: "127.0.0.1:0", Limits: limits, Folder: folder})
	if err != nil {
		return err
	}
	for range *clients / *seats {
		config := server.MatchConfig{Game: "orders", StartWith: *seats}
		if *views != "" {
			config.Game, config.Mode, config.Options = *views, netplay.Authoritative, sim.Options{"players": strconv.Itoa(*seats)}
		}
		m, err := s.Create(config)
		if err != nil {
			return err
		}
		fmt.Println(m.Link())
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	ended, end := context.WithCancel(context.Background())
	end()
	return s.Shutdown(ended)
}

func measure() (err error) {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	child := exec.Command(self, "-host", "-clients", strconv.Itoa(*clients), "-seats", strconv.Itoa(*seats), "-views", *views)
	child.Stderr = os.Stderr
	stop, _ := child.StdinPipe() // these fail only after the start
	printed, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop.Close(), child.Wait()) }()

	var links []string
	for lines := bufio.NewScanner(printed); len(links) < *clients / *seats; links = append(links, lines.Text()) {
		if !lines.Scan() {
			return errors.New("the server did not start")
		}
	}
	if *views != "" {
		return watch(links)
	}
	return hold(links)
}
