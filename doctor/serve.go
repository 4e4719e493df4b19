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
	platform := fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if err := writeFrame(out, reply{Platform: platform}, nil); err != nil {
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

type server struct {
	games   []*isotick.Game
	out     io.Writer
	subject *subject
}

func (s *server) answer(r request, data []byte) {
	answer, data, err := s.perform(r, data)
	if err != nil {
		answer, data = reply{Error: err.Error()}, nil
	}
	_ = writeFrame(s.out, answer, data) // if the doctor has gone, the input ends too
}

func (s *server) perform(r request, data []byte) (answer reply, _ []byte, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	switch {
	case r.Op == opOpen:
		if s.subject, answer.Refusal, err = openSubject(s.games, data, r.Variation); s.subject != nil {
			answer.Hash = s.subject.sim.Hash()
		}
		return answer, nil, err
	case s.subject == nil:
		return answer, nil, errors.New("no replay is open")
	case r.Op == opLoad:
		return answer, nil, s.subject.load(data)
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
	subject, began, spoke := s.subject, processorTime(), time.Now()
	outcomes := make([]ecs.Hash, 0, len(expected))
	for _, want := range expected {
		if subject.sim.Tick() >= r.Until {
			break
		}
		outcome, err := subject.advance(want)
		if err != nil {
			return answer, nil, err
		}
		if outcomes = append(outcomes, outcome); subject.Draws {
			answer.Orders, subject.drawn = append(answer.Orders, draws.OrderOf(subject.drawn)), subject.drawn[:0]
		}
		if departs(want, outcome) || outcome == brokenOutcome {
			break
		}
		if r.Budget > 0 && len(outcomes)%clockInterval == 0 && int64(processorTime()-began) > r.Budget {
			break
		}
		if time.Since(spoke) > busyInterval {
			spoke = time.Now()
			_ = writeFrame(s.out, reply{Busy: true}, nil) // as in answer
		}
	}
	answer.Spent, answer.Failure = int64(processorTime()-began), subject.failure()
	return answer, packOutcomes(outcomes), nil
}
