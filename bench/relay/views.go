//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"sync"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// inputInterval is how often a player's hands move.
const inputInterval = 200 * time.Millisecond

// inputType returns that of the game in -views, or nil if it takes none.
func inputType() (*plain.Type, error) {
	game, err := isotick.FindGame(games, *views)
	if err != nil {
		return nil, err
	}
	s, err := game.New(sim.Config{})
	if err != nil || len(s.Schema().Input) == 0 {
		return nil, err
	}
	return plain.TypeOf(s.Schema().Input[0].Zero), nil
}

// randomInput has every field at random, since a client cannot see enough to play well.
func randomInput(t *plain.Type) any {
	data, input := make([]byte, t.Size), reflect.New(t.Go())
	for i := range data {
		data[i] = byte(rand.Uint32())
	}
	for _, at := range t.Layout().Bools() {
		data[at] &= 1
	}
	t.Unpack(t.Memory(input.UnsafePointer(), 1), data)
	return input.Interface()
}

func (p *player) watch(ctx context.Context, input *plain.Type) {
	hands, frames := time.Tick(inputInterval), time.Tick(time.Second/60)
	for p.err == nil {
		select {
		case <-hands:
			if input != nil {
				p.err = p.conn.Input(randomInput(input))
			}
		case <-frames:
			_, p.err = p.conn.Update()
		case <-ctx.Done():
			return
		}
	}
}

// watch fills authoritative matches, lets them run, and prints the figures.
func watch(links []string) error {
	input, err := inputType()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var playing sync.WaitGroup
	matches, err := fill(links, func(p *player) { playing.Go(func() { p.watch(ctx, input) }) })
	if err != nil {
		return err
	}
	time.Sleep(warmUp)
	before, from := scrape(links[0]), time.Now()
	time.Sleep(*length)
	after, seconds := scrape(links[0]), time.Since(from).Seconds()
	stop()
	playing.Wait()
	for _, players := range matches {
		for _, p := range players {
			err = errors.Join(err, p.err)
		}
	}
	if err != nil {
		return fmt.Errorf("a match did not last; try a shorter -time: %w", err)
	}
	rate := func(name string) float64 { return (after[name] - before[name]) / seconds }
	players, load := float64(*clients), rate("process_cpu_seconds_total")
	fmt.Printf("players    %d of %s by %s, in matches of %d\n", *clients, *views, *transport, *seats)
	fmt.Printf("ticks      %.1f a second in each match\n", rate("isotick_ticks_total")/float64(len(links)))
	fmt.Printf("processor  %.1f%% of one core in the server, or %.0f players a core\n", 100*load, players/load)
	fmt.Printf("payload    %.0f bytes a second to each player, and %.0f from each\n", rate("isotick_sent_bytes_total")/players, rate("isotick_received_bytes_total")/players)
	fmt.Printf("memory     %.0f MB resident, in the server\n", after["process_resident_memory_bytes"]/1e6)
	return nil
}
