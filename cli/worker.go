//go:build !js

package cli

import (
	"strings"
)

func workerCommand() Command {
	return Command{
		Name: "worker", Task: &worker{},
		Summary: "Do the runs of sweeps and verify replays, from a NATS work queue",
		Help: `It takes jobs only for the games and rules that this program has, and runs until
it is interrupted. Jobs that it was doing then go to other workers.`,
		Examples: []string{"--nats nats://127.0.0.1:4222"},
	}
}

type worker struct {
	nats natsFlags
	jobs int
}

func (w *worker) Flags(f *Flags) {
	f.jobs(&w.jobs, "jobs")
	w.nats.flags(f, "take jobs from the NATS server at `URL`")
}

type workerReport struct {
	Jobs int64 `json:"jobs"`
}

func (r workerReport) Print(p *Page) { p.Line("Did %s.", Plural(r.Jobs, "job")) }

func (w *worker) Run(s *Shell, _ []string) (Report, error) {
	if !w.nats.given() {
		return nil, Usagef("--nats is missing; give the URL of the server that holds the queue")
	}
	c, err := w.nats.connect(s)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	var names []string
	for _, game := range s.Games {
		names = append(names, game.Rules.Name)
	}
	s.Note("ready for %s at once, of %s", Plural(w.jobs, "job"), strings.Join(names, ", "))
	done, err := c.Work(s.Context, s.Games, w.jobs, s.judgeForCluster)
	return workerReport{done}, err
}
