package cli

import (
	"github.com/isotick/isotick/replay/checkpoint"
)

func diffCheckpointsCommand() Command {
	return Command{
		Name: "replay diff-checkpoints", Args: "A B", Task: &diffCheckpoints{},
		Summary: "Find the first checkpoint at which two runs differ",
		Help: `A and B are files of checkpoints, or the recordings beside them. Nothing is
simulated, so they may come from other builds and other games.`,
		Examples: []string{"old.isr.chk new.isr.chk"},
	}
}

type diffCheckpoints struct{ comparison }

func (d *diffCheckpoints) Run(s *Shell, args []string) (Report, error) {
	var sides [2]checkpoint.File
	for i, path := range args {
		file, err := s.openCheckpoints(path)
		if err != nil {
			return nil, err
		}
		defer file.close()
		sides[i] = file.File
	}
	return d.of(checkpoint.Diff(sides[0], sides[1]))
}
