package doctor

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/sim"
)

// nextCheckpoint returns nil at the end of the file, or where it cannot be trusted.
func (d *diagnosis) nextCheckpoint(file *checkpoint.Reader) *checkpoint.Checkpoint {
	point, err := file.Next()
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, replay.ErrIncomplete):
		return nil
	case err != nil:
		d.report.note("The checkpoints were left aside: %v", err)
		return nil
	case point.Tick == d.recording.start:
		return d.nextCheckpoint(file)
	case point.From < d.recording.start || point.Tick > d.recording.end():
		return nil
	case departs(d.recording.at(point.Tick-1), point.Hash):
		d.report.note("The checkpoints were left aside, since they are of another recording.")
		return nil
	}
	return point
}

func (d *diagnosis) openCheckpoints() *checkpoint.Reader {
	if d.Checkpoints == nil {
		return nil
	}
	file, err := checkpoint.NewReader(bytes.NewReader(d.Checkpoints))
	if err != nil {
		d.report.note("The checkpoints were left aside: %v", err)
		return nil
	}
	return file
}

// A retake makes checkpoints anew. It runs in the doctor's own process, since
// probes have shown by then that the run is the same everywhere.
type retake struct {
	subject   *subject
	collector *checkpoint.Collector
}

func (d *diagnosis) startRetake(at sim.Tick) (r retake, err error) {
	if r.subject, _, err = openSubject(d.game, d.recording.file, variation{}); r.subject == nil {
		return r, errors.Join(errors.New("the replay opens in a probe, but not here"), err)
	}
	if k := d.keyframeFor(at); k.snapshot != nil {
		err = r.subject.load(k.snapshot)
	}
	if err == nil && r.reach(at) {
		r.collector = checkpoint.NewCollector(r.subject.sim)
	}
	return r, err
}

func (r retake) reach(tick sim.Tick) bool {
	for s := r.subject; s.sim.Tick() < tick; {
		if outcome, err := s.advance(unknownOutcome, 0); err != nil || outcome == brokenOutcome {
			return false
		}
		if r.collector != nil && r.collector.Count(s.sim.Result()) != nil {
			return false
		}
	}
	return true
}

// compare plays on to a checkpoint. It returns nil if that agrees or cannot be reached.
func (r retake) compare(point *checkpoint.Checkpoint) *checkpoint.Mismatch {
	if r.collector == nil || !r.reach(point.Tick) {
		return nil
	}
	return checkpoint.Compare(point, r.collector.Take())
}

// consultCheckpoints names the parts that differ at the first checkpoint after the tick.
func (e *examination) consultCheckpoints() error {
	r, file := e.report, e.openCheckpoints()
	if file == nil {
		r.note("A recording made with --checkpoints would name the part.")
		return nil
	}
	point := e.nextCheckpoint(file)
	for point != nil && point.Tick <= e.tick {
		point = e.nextCheckpoint(file)
	}
	if point == nil {
		return nil
	}
	again, err := e.startRetake(point.From)
	m := again.compare(point)
	if m == nil {
		return err
	}
	if m.FirstDraw != nil && m.FirstDraw.Tick <= e.tick {
		r.showDraw(m.FirstDraw.Site, m.FirstDraw.Expected, m.FirstDraw.Actual)
	}
	if parts := partsIn(m); len(parts) > 0 {
		r.note("At the checkpoint of tick %s, these parts differ: %s.", grouped(m.Tick), strings.Join(parts, ", "))
		if len(parts) == 1 {
			r.Component = parts[0]
		}
		if slices.Contains(parts, inputsPart) {
			r.conclude(DifferentInputs, "The checkpoints hold other inputs than the replay does, so it has been edited.")
		}
	}
	return nil
}

// inputsPart holds each seat's latest input.
const inputsPart = "sim.inputs"

func partsIn(m *checkpoint.Mismatch) (parts []string) {
	for _, difference := range m.Differences {
		if part, ok := strings.CutPrefix(difference.What, "part "); ok {
			parts = append(parts, part)
		}
	}
	return parts
}

// compareDrawsWithCheckpoints finds draws that changed places since the
// recording, and left every hash alone.
func (d *diagnosis) compareDrawsWithCheckpoints() error {
	const name = "beside its checkpoints"
	file := d.openCheckpoints()
	if file == nil {
		return nil
	}
	d.turnTo(name)
	again, err := d.startRetake(d.recording.start)
	if err != nil {
		return err
	}
	began, budget, r := time.Now(), d.drawsBudget(), d.report
	for r.Cause == "" && d.ctx.Err() == nil && (budget == 0 || time.Since(began) < budget) {
		point := d.nextCheckpoint(file)
		if point == nil {
			break
		}
		if m := again.compare(point); m != nil && m.FirstDraw != nil {
			r.diverged(m.FirstDraw.Tick)
			r.System = m.FirstDraw.Task
			r.showDraw(m.FirstDraw.Site, m.FirstDraw.Expected, m.FirstDraw.Actual)
			r.Headline += fmt.Sprintf(" in %q", r.System)
			r.conclude(RandomOrder, "This build draws in another order than the checkpoints have, though the states are equal.")
		}
	}
	r.log(name, again.subject.sim.Tick()-d.recording.start, r.Cause != "")
	return d.ctx.Err()
}
