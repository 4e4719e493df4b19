package doctor

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// errDeclined is in the error of a probe that works, but could not do as asked.
var errDeclined = errors.New("cannot play it")

// A probe is the doctor's end of one process that runs Serve.
type probe struct {
	build    *Build
	platform string
	link     *link
	timeout  time.Duration
	ctx      context.Context
	kill     context.CancelFunc
	frames   chan frame
	noise    noise
	close    func() // ends the process; it may be called again
	exit     error  // how it ended, once closed

	tick  sim.Tick      // that comes next
	spent time.Duration // by its process, in all but playing
}

type frame struct {
	reply
	data []byte
	err  error
}

// probe starts a process and waits for its greeting.
func (b *Build) probe(ctx context.Context, timeout time.Duration) (_ *probe, err error) {
	p := &probe{build: b, timeout: timeout, frames: make(chan frame)}
	p.ctx, p.kill = context.WithCancel(ctx)
	if p.link, err = b.start(p.ctx, &p.noise); err != nil {
		p.kill()
		return nil, fmt.Errorf("%s cannot be started: %w", b.name, err)
	}
	p.close = sync.OnceFunc(p.end)
	go p.listen()
	greeting, err := p.receive()
	if err != nil {
		return nil, err
	}
	p.platform = greeting.Platform
	return p, nil
}

func (p *probe) end() {
	_ = p.link.requests.Close() // it may have gone already
	late := time.AfterFunc(exitDelay, p.kill)
	defer late.Stop()
	p.exit = p.link.wait()
	p.kill()
}

func (p *probe) listen() {
	for from := bufio.NewReader(p.link.replies); ; {
		var f frame
		f.data, f.err = readFrame(from, &p.noise, &f.reply)
		select {
		case p.frames <- f:
		case <-p.ctx.Done():
			return
		}
		if f.err != nil {
			return
		}
	}
}

func (p *probe) ask(r request, data []byte) (frame, error) {
	// A probe that does not read would block the write, and one that has gone shows in receive.
	go func() { _ = writeFrame(p.link.requests, r, data) }()
	return p.receive()
}

func (p *probe) receive() (frame, error) {
	for {
		select {
		case f := <-p.frames:
			switch {
			case errors.Is(f.err, io.EOF):
				return f, p.ended()
			case f.err != nil:
				return f, p.abandon(f.err)
			case f.Error != "":
				return f, fmt.Errorf("%s %w: %s", p.build.name, errDeclined, printable(f.Error))
			case !f.Busy:
				p.spent += time.Duration(f.Overhead)
				return f, nil
			}
		case <-time.After(p.timeout):
			return frame{}, p.abandon(fmt.Errorf("it was silent for %v; if it is only slow, raise --timeout", p.timeout))
		case <-p.ctx.Done():
			return frame{}, p.abandon(p.ctx.Err())
		}
	}
}

func (p *probe) ended() error {
	p.close()
	how := "exit status 0"
	if p.exit != nil {
		how = p.exit.Error()
	}
	if p.platform == "" {
		return p.abandon(fmt.Errorf("it ended (%s) without answering %q; name a program that calls cli.Main", how, strings.Join(serveArgs, " ")))
	}
	return p.abandon(fmt.Errorf("it crashed (%s)", how))
}

// abandon ends a probe that is of no more use.
func (p *probe) abandon(reason error) error {
	p.kill()
	p.close()
	return fmt.Errorf("%s: %w%s", p.build.name, reason, p.noise.quote())
}

// A stretch is what one request to play came to.
type stretch struct {
	reply
	outcomes []ecs.Hash
	// departed says that the last tick's outcome was not the one expected.
	departed bool
}

// play goes on to a tick, unless an outcome departs from the course. A probe that
// departs stays at that tick.
func (p *probe) play(expected course, until sim.Tick) (stretch, error) {
	return p.perform(request{Until: until}, expected)
}

// perform is play with the other fields of a request.
func (p *probe) perform(r request, expected course) (stretch, error) {
	wanted := expected.between(p.tick, r.Until)
	r.Op = opPlay
	f, err := p.ask(r, packOutcomes(wanted))
	s := stretch{reply: f.reply, outcomes: unpackOutcomes(f.data)}
	n := len(s.outcomes)
	switch {
	case err != nil:
		return s, err
	case n > len(wanted) || n == 0 && len(wanted) > 0:
		return s, p.abandon(fmt.Errorf("it played %d ticks when asked for %d", n, len(wanted)))
	}
	p.tick += sim.Tick(n)
	if s.departed = n > 0 && departs(wanted[n-1], s.outcomes[n-1]); s.departed {
		p.tick--
	}
	return s, nil
}

func (p *probe) load(k *keyframe) error {
	_, err := p.ask(request{Op: opLoad}, k.snapshot)
	p.tick = k.tick
	return err
}

func (p *probe) mark() error {
	_, err := p.ask(request{Op: opMark}, nil)
	return err
}

// rewind goes back to the tick that was marked.
func (p *probe) rewind(marked sim.Tick) error {
	_, err := p.ask(request{Op: opRewind}, nil)
	p.tick = marked
	return err
}

// keyframe saves the present state.
func (p *probe) keyframe() (*keyframe, error) {
	f, err := p.ask(request{Op: opState}, nil)
	return &keyframe{tick: p.tick, snapshot: f.data}, err
}

func (p *probe) trace(again bool) (*trace, error) {
	f, err := p.ask(request{Op: opTrace, Again: again}, nil)
	if err == nil && f.Trace == nil {
		err = p.abandon(errors.New("it sent no trace"))
	}
	return f.Trace, err
}

// state returns the world that had a hash, or nil if the probe does not have it.
func (p *probe) state(hash ecs.Hash) ([]byte, error) {
	f, err := p.ask(request{Op: opState, Hash: hash}, nil)
	return f.data, err
}
