//go:build !js

package debugger

import (
	"context"
	"time"

	"github.com/isotick/isotick/web/internal/host"
)

// newsInterval is how often a job tells how far it is.
const newsInterval = 100 * time.Millisecond

// A lane runs one kind of job at a time, off the host's goroutine. A new job
// abandons the one before, and inherits its cursors.
type lane struct {
	abandon context.CancelFunc
	done    chan struct{}

	cursor, spare *cursor // made when first needed
}

// A job is long work that the page has asked for, under a number of its choosing.
type job struct {
	context.Context
	*lane
	session *session
	number  int
	told    time.Time
}

// news is the body of the message "debug.job".
type news struct {
	Job      int     `json:"job"`
	Progress float64 `json:"progress"` // from 0 to 1
	Done     bool    `json:"done"`
	Result   any     `json:"result"`
	Error    string  `json:"error,omitempty"`
}

func (s *session) start(kind string, number int, work func(*job) (any, error)) {
	s.sync()
	l := s.lanes[kind]
	if l == nil {
		l = &lane{abandon: func() {}, done: make(chan struct{})}
		close(l.done)
		s.lanes[kind] = l
	}
	l.abandon()
	j, before, done := &job{lane: l, session: s, number: number, told: time.Now()}, l.done, make(chan struct{})
	j.Context, l.abandon = context.WithCancel(s.life)
	l.done = done
	go func() {
		defer close(done)
		if <-before; j.Err() == nil {
			j.run(work)
		}
	}()
}

func (j *job) run(work func(*job) (any, error)) {
	last := news{Job: j.number, Progress: 1, Done: true}
	err := host.Guard(func() (err error) {
		if j.cursor == nil {
			if j.cursor, err = j.session.history.newCursor(); err != nil {
				return err
			}
		}
		last.Result, err = work(j)
		return err
	})
	if err != nil {
		last.Error = err.Error()
	}
	j.send(last)
}

// tell sends the progress, and a result so far, unless it has just done so.
func (j *job) tell(progress float64, result func() any) {
	if time.Since(j.told) >= newsInterval {
		j.send(news{Job: j.number, Progress: progress, Result: result()})
		j.told = time.Now()
	}
}

func (j *job) send(n news) { j.post(func() { j.session.host.Send("debug.job", n) }) }

// post has the host's goroutine call a function, unless the job is abandoned.
func (j *job) post(call func()) {
	if j.Err() != nil {
		return
	}
	select {
	case j.session.outbox <- call:
	case <-j.Done():
	}
}

func (s *session) deliver() {
	for len(s.outbox) > 0 {
		(<-s.outbox)()
	}
}

func (s *session) abandon(kind string) (any, error) {
	if l := s.lanes[kind]; l != nil {
		l.abandon()
	}
	return nil, nil
}
