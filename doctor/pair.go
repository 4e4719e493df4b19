package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// diagnosePair explains why two recordings went differently.
func diagnosePair(ctx context.Context, c inquiry) (*Report, error) {
	second := c
	second.file, second.Other, second.Checkpoints, c.Other = c.Other, nil, nil, nil
	a, err := newDiagnosis(ctx, c)
	if err != nil {
		return nil, err
	}
	defer a.close()
	b, err := newDiagnosis(ctx, second)
	if err != nil {
		return nil, fmt.Errorf("the second replay: %w", err)
	}
	defer b.close()
	if a.report.compareHeaders(a.recording.header, b.recording.header) {
		return a.report, nil
	}
	if a.recording.start != b.recording.start {
		return nil, fmt.Errorf("it starts at tick %d, but the second replay at tick %d; examine each alone", a.recording.start, b.recording.start)
	}
	if tick, differ := firstOtherInput(a.recording, b.recording); differ {
		return a.report, a.explainInputs(b, tick)
	}
	// With the same start and inputs, any difference is a departure in one of them.
	if err := a.examineReplay(); err != nil || a.report.Cause != "" {
		return a.report, err
	}
	err = b.examineReplay()
	b.report.note("This is about the second replay. The first has the same inputs, and no divergence.")
	return b.report, err
}

// compareHeaders reports the first thing that two runs did not both start from.
func (r *Report) compareHeaders(a, b *replay.Header) (differ bool) {
	differs := func(cause Cause, what string, expected, actual any) bool {
		if expected != actual {
			r.Status, r.Headline, r.Field = Diverged, "the two runs did not start alike", what
			r.Expected, r.Actual = fmt.Sprint(expected), fmt.Sprint(actual)
			r.conclude(cause, "They are not runs of one match, so this is no desync.")
		}
		return expected != actual
	}
	if differs(DifferentRules, "game", a.Game, b.Game) || differs(DifferentRules, "rules", a.Version.Rules, b.Version.Rules) ||
		differs(DifferentRules, "engine", a.Version.Engine, b.Version.Engine) || differs(DifferentOptions, "seed", a.Seed, b.Seed) {
		return true
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(a.Options)), slices.Sorted(maps.Keys(b.Options))) {
		if differs(DifferentOptions, name, a.Options[name], b.Options[name]) {
			return true
		}
	}
	r.Component = changedAsset(a, b)
	return differs(DifferentAssets, "", digestOf(a, r.Component), digestOf(b, r.Component))
}

func digestOf(h *replay.Header, name string) string {
	for _, asset := range h.Assets {
		if asset.Name == name {
			return fmt.Sprintf("%.8x", asset.Digest)
		}
	}
	return "absent"
}

// firstOtherInput finds a tick whose inputs differ and matter, unless the
// recordings part before it.
func firstOtherInput(a, b *recording) (_ sim.Tick, differ bool) {
	// Both files have been read to their ends before.
	readerA, _ := replay.NewReader(bytes.NewReader(a.file))
	readerB, _ := replay.NewReader(bytes.NewReader(b.file))
	for parted := a.header.Hash != b.header.Hash; !parted; {
		x, errA := readerA.Next()
		y, errB := readerB.Next()
		if cmp.Or(errA, errB) != nil {
			break
		}
		hashed := recordedOutcome(x) != unknownOutcome && recordedOutcome(y) != unknownOutcome
		if parted = hashed && recordedOutcome(x) != recordedOutcome(y); (parted || !hashed) && !sameInputs(&x.ResolvedTick, &y.ResolvedTick) {
			return x.Index, true
		}
	}
	return 0, false
}

func sameInputs(a, b *sim.ResolvedTick) bool {
	return slices.Equal(a.Seats, b.Seats) &&
		slices.EqualFunc(a.Inputs, b.Inputs, func(x, y sim.Input) bool { return x.Seat == y.Seat && bytes.Equal(x.Data, y.Data) }) &&
		slices.EqualFunc(a.Commands, b.Commands, func(x, y sim.Command) bool {
			return x.Seat == y.Seat && x.Kind == y.Kind && bytes.Equal(x.Data, y.Data)
		})
}

const detailInputs = "The two runs were given different inputs, commands or seats in this tick."

// explainInputs shows what a tick's differing inputs did.
func (d *diagnosis) explainInputs(second *diagnosis, tick sim.Tick) error {
	d.report.diverged(tick)
	d.report.conclude(DifferentInputs, detailInputs)
	d.report.ExpectedFrom, d.report.ActualFrom = "the first replay", "the second"
	var runs [2]*observation
	for i, side := range []*diagnosis{d, second} {
		side.baseline = side.recording.course
		o, err := side.observe(side.plain(nil), tick)
		if err != nil && !errors.Is(err, errDeclined) {
			return err
		}
		if runs[i] = o; o == nil || err != nil {
			d.report.note("The field is not known, since this build cannot play both replays up to that tick.")
			return nil
		}
	}
	_, err := d.compareTraces(runs[0], runs[1])
	return err
}
