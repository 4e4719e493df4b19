package doctor

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// maxTicks keeps a replay's outcomes within one frame.
const maxTicks = 1 << 25

// A course is the outcome of each tick of a run.
type course struct {
	start    sim.Tick
	outcomes []ecs.Hash
}

func (c course) end() sim.Tick { return c.start + sim.Tick(len(c.outcomes)) }

func (c course) at(tick sim.Tick) ecs.Hash {
	if tick < c.start || tick >= c.end() {
		return unknownOutcome
	}
	return c.outcomes[tick-c.start]
}

func (c course) between(from, until sim.Tick) []ecs.Hash {
	return c.outcomes[from-c.start : until-c.start]
}

// A recording is a replay's file, and the course that it says it took.
type recording struct {
	course
	file       []byte
	header     *replay.Header
	failure    string // of its last tick
	incomplete bool
}

func readRecording(file []byte) (*recording, error) {
	reader, err := replay.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	r := &recording{course: course{start: reader.Header.Start}, file: file, header: reader.Header}
	for len(r.outcomes) <= maxTicks {
		tick, err := reader.Next()
		if r.incomplete = errors.Is(err, replay.ErrIncomplete); r.incomplete || errors.Is(err, io.EOF) {
			return r, nil
		}
		if err != nil {
			return nil, err
		}
		r.outcomes, r.failure = append(r.outcomes, recordedOutcome(tick)), tick.Failure
	}
	return nil, fmt.Errorf("it has more than the %d ticks that the doctor takes", maxTicks)
}

func recordedOutcome(tick *replay.Tick) ecs.Hash {
	switch {
	case tick.Failure != "":
		return brokenOutcome
	case tick.Hashed:
		return tick.Hash
	}
	return unknownOutcome
}

// describe says what the recording has as a tick's outcome.
func (r *recording) describe(tick sim.Tick) string {
	switch outcome := r.at(tick); outcome {
	case brokenOutcome:
		return r.failure
	case unknownOutcome:
		return "a finished tick"
	default:
		return outcome.String()
	}
}

// cut returns a replay of the ticks from a keyframe to a last one. Hashes that
// the recording lacks come from a course.
func (r *recording) cut(from *keyframe, last sim.Tick, known course) ([]byte, error) {
	header := *r.header
	if from.snapshot != nil {
		header.Start, header.Hash, header.Snapshot, header.From = from.tick, known.at(from.tick-1), from.snapshot, nil
	}
	reader, err := replay.NewReader(bytes.NewReader(r.file))
	if err != nil {
		return nil, err
	}
	if err := reader.Seek(header.Start); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	writer, err := replay.NewWriter(&file, &header)
	for index := header.Start; err == nil && index <= last; index++ {
		var tick *replay.Tick
		if tick, err = reader.Next(); err == nil {
			filled := *tick
			if hash := known.at(index); recordedOutcome(tick) == unknownOutcome && hash != brokenOutcome {
				filled.Hash, filled.Hashed = hash, true
			}
			err = writer.Write(&filled)
		}
	}
	if err == nil {
		err = writer.Finish(nil)
	}
	return file.Bytes(), err
}
