package sweep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/isotick/isotick"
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

	// SetAside says that no worker got to the end of the run.
	SetAside bool `json:"-"`
}

// RunOne plays a match with the autopilot. If it fails, the row says why,
// and the replay reproduces it. The error is only ever the context's.
func RunOne(ctx context.Context, game *isotick.Game, config sim.Config, ticks sim.Tick) (row Row, recording []byte, _ error) {
	row, err := play(ctx, game, config, ticks, nil)
	if errors.As(err, new(*sim.Failure)) {
		// Recording every run would slow them all, and this one does the same again.
		var file bytes.Buffer
		if _, again := play(ctx, game, config, ticks, &file); errors.As(again, new(*sim.Failure)) {
			recording = file.Bytes()
		} else {
			err = fmt.Errorf("%w (it did not fail again, so the game is not deterministic)", err)
		}
	}
	if err != nil {
		// A stack would differ from one process to the next.
		row.Error, _, _ = strings.Cut(fmt.Sprintf("%.2000s", strings.ToValidUTF8(err.Error(), "\ufffd")), "\n")
	}
	return row, recording, ctx.Err()
}

func play(ctx context.Context, game *isotick.Game, config sim.Config, ticks sim.Tick, record io.Writer) (row Row, err error) {
	defer guard.Catch(&err, "") // the game's statistics may panic, say
	s, err := game.StartWithoutFiles(config)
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
	err = s.Run(ctx, ticks)
	row.Ticks = s.Sim.Tick()
	if err == nil {
		row.Stats, row.Hash = s.Sim.Statistics(), s.Sim.Hash().String()
	}
	return row, err
}

// check is for a row from a file or a worker, whose cells go into tables unquoted.
func (r *Row) check() error {
	if r.Hash != "" {
		if err := new(ecs.Hash).UnmarshalText([]byte(r.Hash)); err != nil {
			return err
		}
	}
	for _, stat := range r.Stats {
		if plain.CheckName(stat.Name) != nil || !isNumber(stat.Value) {
			return fmt.Errorf("statistic %.64q is not a name with a number", stat.Name)
		}
	}
	return nil
}
