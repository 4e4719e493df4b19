package cli

import (
	"errors"
	"io"
	"os"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/tasktime"
	"github.com/isotick/isotick/sim"
)

// A playback is an open replay. Its errors do not name the file.
type playback struct {
	*replay.Reader
	input
	path     string
	progress func(sim.Tick)
	// Only after start:
	game   *isotick.Game
	player *replay.Player
}

// openReplay reads a replay's header.
func (s *Shell) openReplay(path string) (*playback, error) {
	file, err := s.open(path)
	if err != nil {
		return nil, err
	}
	reader, err := replay.NewReader(file)
	if err != nil {
		file.close()
		return nil, err
	}
	return &playback{Reader: reader, input: file, path: path, progress: func(sim.Tick) {}}, nil
}

// start sets the simulation up.
func (p *playback) start() (err error) {
	if p.game, err = p.shell.Game(p.Header.Game); err == nil {
		p.player, err = replay.NewPlayer(p.Reader, p.game.Reopen)
	}
	return err
}

// result says where its player has come to.
func (p *playback) result(watch *tasktime.Stopwatch) (*result, error) {
	return resultOf(p.game, p.player.Sim, p.Header.Names, watch)
}

// startReplay is openReplay and start.
func (s *Shell) startReplay(path string) (*playback, error) {
	p, err := s.openReplay(path)
	if err != nil {
		return nil, err
	}
	if err := p.start(); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// showProgress starts a bar for the ticks up to one, or to the end.
func (p *playback) showProgress(until sim.Tick) {
	total, start := int64(-1), p.Header.Start
	if end, known := p.End(); known {
		total = int64(max(min(end, until)-start, 0))
	}
	set := p.shell.Progress(p.path, total)
	p.progress = func(tick sim.Tick) { set(int64(tick - start)) }
}

// play steps up to a tick or the end. Before, if not nil, is called ahead of each step.
func (p *playback) play(until sim.Tick, before func()) error {
	for p.player.Sim.Tick() < until {
		if err := p.shell.Interrupted(); err != nil {
			return err
		}
		if before != nil {
			before()
		}
		if status, err := p.player.Step(); err != nil || status != sim.Ready {
			return err
		}
		p.progress(p.player.Sim.Tick())
	}
	return nil
}

// verify plays to the end with progress, and checks the claims.
func (p *playback) verify(before func()) error {
	p.showProgress(noTick)
	if err := p.play(noTick, before); err != nil {
		return err
	}
	return p.player.Verify()
}

// isReplay reports whether a regular file starts as a replay does.
func isReplay(path string) bool {
	if !isRegularFile(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	var magic [4]byte
	_, err = io.ReadFull(file, magic[:])
	return errors.Join(err, file.Close()) == nil && string(magic[:]) == "ISOR"
}
