package doctor

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

const (
	// busyInterval is how often a probe that is playing says so.
	busyInterval = 200 * time.Millisecond
	// clockInterval is how many ticks pass between looks at the processor time,
	// which cost as much as a small tick.
	clockInterval = 8
)

// Serve answers a doctor's requests about replays of the games. It returns as
// soon as its input ends, even if a step still runs, so that a game which hangs
// does not outlive the doctor.
func Serve(in io.Reader, out io.Writer, games ...*isotick.Game) error {
	s := &server{games: games, out: out}
	if err := writeFrame(out, reply{Platform: thisPlatform()}, nil); err != nil {
		return err
	}
	jobs := make(chan func())
	defer close(jobs)
	go func() {
		for job := range jobs {
			job()
		}
	}()
	for from := bufio.NewReader(in); ; {
		var r request
		data, err := readFrame(from, io.Discard, &r)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the doctor at the other end: %w", err)
		}
		jobs <- func() { s.answer(r, data) }
	}
}

func thisPlatform() string {
	return fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

type server struct {
	games   []*isotick.Game
	out     io.Writer
	subject *subject
	spoke   time.Time
	counted time.Duration // of its processor time, in earlier replies
}

func (s *server) answer(r request, data []byte) {
	answer, data, err := s.perform(r, data)
	if err != nil {
		answer, data = reply{Error: err.Error()}, nil
	}
	used := processorTime()
	answer.Overhead, s.counted = int64(used-s.counted)-answer.Spent, used
	_ = writeFrame(s.out, answer, data) // if the doctor has gone, the input ends too
}

func (s *server) perform(r request, data []byte) (answer reply, _ []byte, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	s.spoke = time.Now()
	switch {
	case r.Op == opOpen:
		answer, err = s.open(r, data)
		return answer, nil, err
	case s.subject == nil:
		return answer, nil, errors.New("no replay is open")
	case r.Op == opLoad:
		return answer, nil, s.subject.load(data)
	case r.Op == opMark:
		s.subject.mark()
		return answer, nil, nil
	case r.Op == opRewind:
		return answer, nil, s.subject.rewind()
	case r.Op == opPlay:
		return s.play(r, unpackOutcomes(data))
	case r.Op == opTrace:
		answer.Trace, err = s.subject.trace(r.Again)
		return answer, nil, err
	case r.Op == opState:
		return answer, s.subject.state(r.Hash), nil
	}
	return answer, nil, fmt.Errorf("there is no operation %.40q", r.Op)
}

// play steps until a tick, an unexpected outcome or the end of the budget.
func (s *server) play(r request, expected []ecs.Hash) (answer reply, _ []byte, _ error) {
	subject, began := s.subject, processorTime()
	defer func() { subject.spared = false }()
	outcomes := make([]ecs.Hash, 0, len(expected))
	for _, want := range expected {
		if subject.sim.Tick() >= r.Until {
			break
		}
		subject.spared = !r.appliesTo(subject.sim.Tick())
		outcome, err := subject.advance(want, r.Repeats)
		if err != nil {
			return answer, nil, err
		}
		if outcomes = append(outcomes, outcome); subject.Draws {
			answer.Orders, subject.drawn = append(answer.Orders, draws.OrderOf(subject.drawn)), subject.drawn[:0]
		}
		if departs(want, outcome) || outcome == brokenOutcome {
			break
		}
		if overBudget(began, time.Duration(r.Budget), len(outcomes)) {
			break
		}
		s.stayAlive()
	}
	answer.Spent, answer.Failure, answer.Rare = int64(processorTime()-began), subject.failure(), subject.survey.take()
	return answer, packOutcomes(outcomes), nil
}

// overBudget looks at the processor time after some ticks. A budget of 0 is no limit.
func overBudget(began, budget time.Duration, ticks int) bool {
	return budget > 0 && ticks%clockInterval == 0 && processorTime()-began > budget
}

func (s *server) stayAlive() {
	if time.Since(s.spoke) > busyInterval {
		s.spoke = time.Now()
		_ = writeFrame(s.out, reply{Busy: true}, nil) // as in answer
	}
}

func (s *server) open(r request, file []byte) (answer reply, _ error) {
	game, err := GameOf(s.games, file)
	if err != nil {
		return answer, err
	}
	if r.Variation.After != [otherMatches]sim.Tick{} {
		recorded, err := readRecording(file)
		if err != nil {
			return answer, err
		}
		answer.After = s.playOtherMatches(game, recorded, r.Variation.After, time.Duration(r.Budget))
	}
	if s.subject, answer.Refusal, err = openSubject(game, file, r.Variation); s.subject == nil {
		return answer, err
	}
	answer.Hash = s.subject.sim.Hash()
	if r.Layouts {
		if header, err := replay.NewHeader(s.subject.sim, nil); err == nil {
			answer.Layouts = header.Layouts
		}
	}
	return answer, nil
}
