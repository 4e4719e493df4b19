package sweep

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// A Row is what came of one run.
type Row struct {
	Ticks sim.Tick        `json:"ticks"`
	Hash  string          `json:"hash,omitempty"`
	Stats []sim.Statistic `json:"stats,omitempty"`
	Error string          `json:"error,omitempty"`
	// Replay is the name of the file that reproduces the error, if there is one.
	Replay string `json:"replay,omitempty"`
	// Program is the digest of the worker's program, if that is not the sweep's own.
	Program string `json:"program,omitempty"`

	// SetAside says that no process got to the end of the run.
	SetAside bool `json:"-"`
}

// A Job is all that one run starts from, so that any process with the game can do it.
type Job struct {
	// Config has every option, since another build may have other defaults, and the
	// assets that are not built in.
	Config sim.Config
	Fork   *isotick.Fork // nil unless the run is a branch
	Ticks  sim.Tick
	// Series and SeriesEvery are those of the [Plan].
	Series      bool
	SeriesEvery sim.Tick
}

// An Outcome is what a [Job] gives, besides its series.
type Outcome struct {
	Row Row
	// Recording reproduces the failure of a step, if there was one.
	Recording []byte
}

func (j *Job) doHere(ctx context.Context, game *isotick.Game, series io.Writer) (o Outcome, _ error) {
	samples := &sampleWriter{to: series}
	row, err := j.play(ctx, game, samples, nil)
	if errors.As(err, new(*sim.Failure)) {
		// Recording every run would slow them all, and this one does the same again.
		var file bytes.Buffer
		if _, again := j.play(ctx, game, nil, &file); errors.As(again, new(*sim.Failure)) {
			o.Recording = file.Bytes()
		} else {
			err = fmt.Errorf("%w (it did not fail again, so the game is not deterministic)", err)
		}
	}
	if o.Row = row; err != nil {
		// A stack would differ from one process to the next.
		o.Row.Error, _, _ = strings.Cut(fmt.Sprintf("%.2000s", strings.ToValidUTF8(err.Error(), "\ufffd")), "\n")
	}
	return o, cmp.Or(ctx.Err(), samples.err)
}

func (j *Job) start(game *isotick.Game) (*isotick.Session, error) {
	if j.Fork != nil {
		return game.Branch(j.Fork, j.Config)
	}
	return game.StartWithoutFiles(j.Config)
}

func (j *Job) play(ctx context.Context, game *isotick.Game, samples *sampleWriter, record io.Writer) (row Row, err error) {
	defer guard.Catch(&err, "") // the game's statistics may panic, say
	s, err := j.start(game)
	if err != nil {
		return row, err
	}
	if record != nil {
		recorder, err := s.Record(record)
		if err != nil {
			return row, err
		}
		defer func() { _ = recorder.Close() }() // it writes to memory
	}
	if j.Series && samples != nil {
		series, unread := datafile.NewSeries(samples, s.Sim, j.SeriesEvery)
		if unread != nil {
			return Row{Ticks: s.Sim.Tick()}, unread
		}
		s.Layers.Metadata = append(s.Layers.Metadata, series.Record)
		defer func() { _ = series.Close() }() // samples keeps its error, and the row has any other
	}
	err = s.Run(ctx, j.Ticks)
	row.Ticks = s.Sim.Tick()
	if err == nil {
		row.Stats, row.Hash = s.Sim.Statistics(), s.Sim.Hash().String()
	}
	return row, err
}

// check is for a row from a file or a worker.
func (r *Row) check() error {
	if r.Hash != "" {
		if err := new(ecs.Hash).UnmarshalText([]byte(r.Hash)); err != nil {
			return err
		}
	}
	for _, stat := range r.Stats {
		if plain.CheckName(stat.Name) != nil || stat.Value != "" && !isNumber(stat.Value) {
			return fmt.Errorf("statistic %.64q is not a name with a number", stat.Name)
		}
	}
	if len(r.Program) > 64 || strings.Trim(r.Program, "0123456789abcdef") != "" {
		return fmt.Errorf("%.80q is not the digest of a program", r.Program)
	}
	return nil
}
