//go:build !js

package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	// inboxSize is how many packets wait for Update before the socket does.
	inboxSize = 256
	// playInterval is the longest between two updates of [Conn.Play].
	playInterval            = 8 * time.Millisecond
	firstRedial, lastRedial = 100 * time.Millisecond, 500 * time.Millisecond
)

// A Conn is a client with its connection, which it makes anew when that is lost.
// Call its methods from one goroutine; the client's callbacks and layers run
// there too. Only Say, Info and Token may be called from any.
type Conn struct {
	client  *netplay.Client
	dialer  atomic.Pointer[dialer] // another once the match has moved
	born    time.Time
	ctx     context.Context // ends with Close
	cancel  context.CancelFunc
	arrived chan struct{}

	link      *conduit
	inbox     chan arrival
	abandon   context.CancelFunc // stops the link's readers
	redial    chan redialled     // nil unless a new link is being made
	lostSince time.Time          // zero while the client plays
	scouting  chan int           // nil unless it is asking for the match's generation
	scouted   time.Duration
	unfit     bool // it took a seat, and could not set the game up
	err       error
}

// An arrival is a packet, or the end of the link.
type arrival struct {
	at     time.Duration
	packet []byte
	err    error
}

type redialled struct {
	dialer *dialer
	socket socket
	err    error
}

func newConn(client *netplay.Client, d *dialer, s socket) *Conn {
	c := &Conn{client: client, born: time.Now(), arrived: make(chan struct{}, 1)}
	c.dialer.Store(d)
	c.ctx, c.cancel = context.WithCancel(context.Background())
	c.adopt(s)
	return c
}

func (c *Conn) now() time.Duration { return time.Since(c.born) }

func (c *Conn) adopt(s socket) {
	ctx, abandon := context.WithCancel(c.ctx)
	link, inbox := newConduit(s), make(chan arrival, inboxSize)
	c.link, c.inbox, c.abandon = link, inbox, abandon
	post := func(a arrival) {
		select {
		case inbox <- a:
			offer(c.arrived, struct{}{})
		case <-ctx.Done():
		}
	}
	go func() {
		post(arrival{err: link.receive(func(packet []byte) { post(arrival{at: c.now(), packet: packet}) })})
	}()
	c.client.Connect(c.now(), s.transport().carries())
	c.flush()
}

func (c *Conn) flush() {
	if !c.link.send(c.client.Outgoing()) {
		c.client.Disconnect(errors.New("the connection does not take packets fast enough"))
	}
}

// Update is [netplay.Client.Update] with the packets that have arrived. It does
// not wait. Call it once a frame, and at least every few seconds.
func (c *Conn) Update() (sim.Frame, error) {
	for range len(c.inbox) {
		if a := <-c.inbox; a.err != nil {
			c.client.Disconnect(a.err)
		} else {
			c.client.Receive(a.at, a.packet)
		}
	}
	frame, err := c.client.Update(c.now())
	c.unfit = err != nil && c.dialer.Load().newSeat && c.client.Status().Seat == 0 && !errors.Is(err, netplay.ErrRefused)
	c.flush()
	c.scout()
	switch c.client.Status().Phase {
	case netplay.Lost:
		c.recoverLink()
	case netplay.Joining:
	default:
		c.lostSince = time.Time{}
	}
	if c.err != nil {
		return sim.Frame{Status: sim.Ended}, c.err
	}
	return frame, err
}

func (c *Conn) recoverLink() {
	if c.lostSince.IsZero() {
		c.lostSince = time.Now()
	}
	if c.redial == nil {
		c.abandon()
		c.link.close()
		c.redial = make(chan redialled)
		go c.dialAgain(c.redial, c.client.Fallbacks(), c.lostSince.Add(c.dialer.Load().Patience))
	}
	select {
	case r := <-c.redial:
		if c.redial = nil; r.err == nil {
			c.dialer.Store(r.dialer)
			c.adopt(r.socket)
		} else {
			c.err = errors.Join(fmt.Errorf("the connection was lost (%w), and then: %w", c.client.Status().Lost, r.err), c.client.Close())
		}
	default:
	}
}

// dialAgain tries until it is connected, is refused, or the time is up.
func (c *Conn) dialAgain(result chan<- redialled, fallbacks []string, deadline time.Time) {
	var r redialled
	d := c.dialer.Load()
	for pause := firstRedial; c.ctx.Err() == nil; pause = min(2*pause, lastRedial) {
		time.Sleep(pause)
		if time.Now().After(deadline) {
			r.err = errors.Join(fmt.Errorf("there was no way back for %v", c.dialer.Load().Patience), r.err)
			break
		}
		if r.dialer, r.err = d.locate(c.ctx, fallbacks, d.generation); r.err == nil {
			r.socket, r.err = r.dialer.connect(c.ctx)
		}
		if r.err == nil || final(r.err) {
			break
		}
	}
	offer(c.arrived, struct{}{})
	select {
	case result <- r:
	case <-c.ctx.Done():
		if r.socket != nil {
			r.socket.abort()
		}
	}
}

// final reports whether trying again would get the same answer.
func final(err error) bool {
	p, refused := errors.AsType[problem](err)
	return errors.Is(err, errWrongPin) || refused && p.status < http.StatusInternalServerError && p.status != http.StatusTooManyRequests
}

// Arrived signals that Update has something new, for a loop without frames.
func (c *Conn) Arrived() <-chan struct{} { return c.arrived }

// Play calls Update until the match is finished or the context ends.
func (c *Conn) Play(ctx context.Context) error {
	ticker := time.NewTicker(playInterval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		frame, err := c.Update()
		if frame.Status == sim.Ended {
			return err
		}
		if frame.Behind == 0 {
			<-ticker.C
		}
	}
	return ctx.Err()
}

// Input is [netplay.Client.Input].
func (c *Conn) Input(input any) error { return c.client.Input(input) }

// Command is [netplay.Client.Command].
func (c *Conn) Command(command any) error {
	defer c.flush()
	return c.client.Command(command)
}

// InputFor is [netplay.Client.InputFor].
func (c *Conn) InputFor(seat sim.Seat, input any) error { return c.client.InputFor(seat, input) }

// CommandFor is [netplay.Client.CommandFor].
func (c *Conn) CommandFor(seat sim.Seat, command any) error {
	defer c.flush()
	return c.client.CommandFor(seat, command)
}

// Seats is [netplay.Client.Seats]: the player's seat, and then the guests'.
func (c *Conn) Seats() []sim.Seat { return c.client.Seats() }

// Scene is [netplay.Client.Scene].
func (c *Conn) Scene() *view.Scene { return c.client.Scene() }

// Status is [netplay.Client.Status].
func (c *Conn) Status() netplay.ClientStatus { return c.client.Status() }

// Transport returns that of the latest link.
func (c *Conn) Transport() Transport { return c.link.transport() }

// Token returns the secret that leads back to the seat, after a restart too.
func (c *Conn) Token() string { return c.dialer.Load().Token }

// Say adds a message to the match's chat.
func (c *Conn) Say(ctx context.Context, text string) error {
	return c.dialer.Load().call(ctx, "POST", "/chat", chatRequest{text}, new(struct{}))
}

// Info returns the match's seats and chat. Given the revision that they have now,
// it waits up to 25 seconds for the next; 0 never waits.
func (c *Conn) Info(ctx context.Context, after int64) (info MatchInfo, err error) {
	err = c.dialer.Load().call(ctx, "GET", fmt.Sprintf("?after=%d", after), nil, &info)
	return info, err
}

// Close ends the run and the connection. The token keeps the seat, unless this
// program has turned out unable to play the match.
func (c *Conn) Close() error { return c.close(c.unfit) }

// Leave is Close, and also gives the seat up. One that has not been played is
// then free again, so that the match can still start.
func (c *Conn) Leave() error { return c.close(true) }

func (c *Conn) close(giveUp bool) error {
	err := c.client.Close()
	c.flush()
	c.cancel()
	c.link.close()
	if <-c.link.done; giveUp {
		c.dialer.Load().giveSeatsUp(context.Background())
	}
	c.dialer.Load().http.CloseIdleConnections()
	return err
}
