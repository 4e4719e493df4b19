package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/sim"
)

func verifyCheckpointsCommand() Command {
	return Command{
		Name: "replay verify-checkpoints", Args: "FILE", Task: &verifyCheckpoints{},
		Summary: "Re-simulate a replay against the checkpoints beside it",
		Help: `They are in FILE.chk, which "run --checkpoints" writes. This names the parts of
the state that differ, and exits with 4 also if only the order of random draws does.`,
		Examples: []string{"match.isr --trace-rng"},
	}
}

type verifyCheckpoints struct {
	report   comparison
	diverged error // the first root hash that differed
}

func (v *verifyCheckpoints) Flags(f *Flags) { v.report.flags(f) }

func (v *verifyCheckpoints) Run(s *Shell, args []string) (Report, error) {
	path := strings.TrimSuffix(args[0], checkpointSuffix)
	if err := s.Reads(path); err != nil {
		return nil, err
	}
	p, err := s.startReplay(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	defer p.close()
	file, err := s.openCheckpoints(path)
	if err != nil {
		return nil, err
	}
	defer file.close()
	v.report.Expected, v.report.Actual = file.path, "this build"
	v.report.Origins = checkpoint.Differences("", file.Origin, checkpoint.Origin(p.player.Sim), false)

	err = v.check(p, file)
	if v.report.Divergence = divergenceIn(v.diverged); v.report.Mismatch == nil {
		err = cmp.Or(inFile(path, v.diverged), err)
	}
	return &v.report, err
}

func (v *verifyCheckpoints) check(p *playback, file *checkpointFile) error {
	collector := checkpoint.NewCollector(p.player.Sim)
	p.player.Layers.Metadata = []sim.Layer{collector.Count}
	p.showProgress(noTick)
	for {
		expected, err := file.next()
		if errors.Is(err, io.EOF) {
			return v.checkEnd(p, file)
		}
		if err != nil {
			return err
		}
		if err := v.reach(p, expected.Tick); err != nil {
			return inFile(p.path, err)
		}
		if p.player.Sim.Tick() != expected.Tick {
			return WithStatus(Diverged, fmt.Errorf("%s has a checkpoint at tick %d, which %s does not reach; is it of another recording?",
				file.path, expected.Tick, p.path))
		}
		if err := v.report.compare(expected, collector.Take()); err != nil {
			return err
		}
	}
}

// reach plays on past hashes that differ, since the checkpoint will say more.
func (v *verifyCheckpoints) reach(p *playback, tick sim.Tick) error {
	for {
		err := p.play(tick, nil)
		if !errors.As(err, new(*replay.Divergence)) {
			return err
		}
		if v.diverged = cmp.Or(v.diverged, err); p.player.Sim.State() == sim.Failed || p.player.Sim.Over() {
			return nil
		}
	}
}

// checkEnd sees that the replay ends where its checkpoints do.
func (v *verifyCheckpoints) checkEnd(p *playback, file *checkpointFile) error {
	last := p.player.Sim.Tick()
	if err := p.play(noTick, nil); err != nil {
		return inFile(p.path, err)
	}
	if end := p.player.Sim.Tick(); end > last {
		return WithStatus(Diverged, fmt.Errorf("%s ends at tick %d, but %s at tick %d; is it of another recording?", file.path, last, p.path, end))
	}
	return nil
}
