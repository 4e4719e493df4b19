package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay/evidence"
)

// diagnoseBundle explains a match's desync from what two peers had.
func diagnoseBundle(ctx context.Context, c inquiry) (*Report, error) {
	if c.Other != nil {
		return nil, errors.New("a desync bundle holds both sides, and takes no second file")
	}
	b, err := evidence.Read(bytes.NewReader(c.file))
	if err != nil {
		return nil, err
	}
	report := &Report{}
	if b.Expected != nil && b.Actual != nil {
		report, err = comparePeers(ctx, c, b)
	} else if side := cmp.Or(b.Expected, b.Actual); side != nil {
		c.file = side.Replay
		report, err = c.diagnose(ctx)
	}
	if err != nil {
		return nil, err
	}
	if report.Cause == "" {
		report.diverged(b.Tick)
		report.Expected, report.Actual = b.Verdict.Expected.String(), b.Verdict.Actual.String()
		report.conclude(Unknown, "The bundle lacks a peer's state, so there is nothing to compare. The match's replay may tell more.")
	}
	if b.DecidedBy == "lowest seat" {
		report.note("There was no majority, so the expected side is no likelier to be right than the other.")
	}
	return report, nil
}

// A peer is one side of a bundle.
type peer struct {
	*evidence.Side
	recording *recording
	reported  ecs.Hash
}

func readPeer(side *evidence.Side, reported ecs.Hash) (p peer, err error) {
	p = peer{Side: side, reported: reported}
	if p.recording, err = readRecording(side.Replay); err == nil && len(p.recording.outcomes) != 1 {
		err = errors.New("it must have one tick")
	}
	if err != nil {
		return p, fmt.Errorf("the replay of seat %d: %w", side.Seat, err)
	}
	return p, nil
}

func (p peer) name() string { return fmt.Sprintf("seat %d (%s)", p.Seat, p.Build) }

// repeated says that the peer's tasks are those of the tick that it reported.
func (p peer) repeated() bool { return p.Restepped == p.reported }

func comparePeers(ctx context.Context, c inquiry, b *evidence.Bundle) (*Report, error) {
	expected, err := readPeer(b.Expected, b.Verdict.Expected)
	if err != nil {
		return nil, err
	}
	actual, err := readPeer(b.Actual, b.Verdict.Actual)
	if err != nil {
		return nil, err
	}
	c.file = expected.Replay
	d, err := newDiagnosis(ctx, c)
	if err != nil {
		return nil, err
	}
	r := d.report
	if r.compareHeaders(expected.recording.header, actual.recording.header) {
		return r, nil
	}
	local, err := c.diagnose(ctx)
	if err != nil || local.Status == Refused {
		return local, err
	}
	r.diverged(b.Tick)
	r.ExpectedFrom, r.ActualFrom, r.Experiments = expected.name(), actual.name(), local.Experiments
	r.Repro, r.NeedsAgainst = local.Repro, local.NeedsAgainst
	return r, d.explainPeers(expected, actual, local)
}

// explainPeers takes the field from the peers' states, the system from their
// tasks, and the cause from those and from experiments on the tick in this build.
func (d *diagnosis) explainPeers(expected, actual peer, local *Report) error {
	r := d.report
	if a, b := expected.recording.header, actual.recording.header; a.Hash != b.Hash {
		r.conclude(Unknown, "The states differed before this tick began: in a tick whose hash was not compared, or by a change between ticks. "+
			"The match's replay may tell more.")
		return d.comparePeerStarts(expected, actual)
	}
	x, y := observePeer(expected), observePeer(actual)
	if !expected.repeated() || !actual.repeated() {
		r.conclude(HiddenState, "A peer stepped the tick again from the same state, and got another result than the first time. "+
			"Something outside the world took part, or changed the world.")
		err := d.compareEnds(x, y)
		r.adopt(local)
		return err
	}
	c, err := d.compareTraces(x, y)
	if _, differ := firstOtherInput(expected.recording, actual.recording); differ {
		r.conclude(DifferentInputs, detailInputs)
		return err
	}
	r.conclude(DifferentComputation, "Each peer gets its own result again from the same state and inputs. "+
		"Their builds differ, or something that lasts as long as a process does.")
	if c.rearranged {
		r.conclude(judgeBuilds(c))
	}
	r.adopt(local)
	r.note("The values are those at the end of the tick.")
	return err
}

// adopt takes the cause that experiments in this build found, if they did.
func (r *Report) adopt(local *Report) {
	if local.Cause != "" && local.Cause != Unknown && (r.System == "" || r.System == local.System) {
		r.conclude(local.Cause, local.Detail)
		r.RNGSite, r.Draw = local.RNGSite, local.Draw
	}
}

// observePeer makes a trace of a peer's account, in which every task leads to
// the one state that there is.
func observePeer(p peer) *observation {
	t := &trace{Before: p.reported, Outcome: p.reported, Tasks: make([]task, len(p.Tasks))}
	for i, done := range p.Tasks {
		t.Tasks[i].After = p.reported
		t.Tasks[i].describe(done)
	}
	if !p.Kept && !p.repeated() {
		return snapshotAlone(t, nil)
	}
	return snapshotAlone(t, p.After)
}

func (d *diagnosis) comparePeerStarts(expected, actual peer) error {
	start := func(p peer) moment {
		return moment{snapshotAlone(nil, p.recording.header.Snapshot), p.recording.header.Hash}
	}
	return d.compareStates(start(expected), start(actual), nil)
}

func snapshotAlone(t *trace, snapshot []byte) *observation {
	return &observation{trace: t, whole: true, state: func(ecs.Hash) ([]byte, error) { return snapshot, nil }}
}
