package cli

import (
	"cmp"
	"strings"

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

type verifyCheckpoints struct{ comparison }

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
	p.showProgress(noTick)
	p.player.Layers.Metadata = []sim.Layer{func(*sim.TickResult) error {
		p.progress(p.player.Sim.Tick())
		return nil
	}}
	found, err := checkpoint.Verify(s.Context, p.player, path, file.File)
	return v.of(found, cmp.Or(s.Interrupted(), err))
}
