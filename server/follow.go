//go:build !js

package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/isotick/isotick/netplay"
)

// A client finds out whether its match has been resumed, here or elsewhere, by asking
// for its seat. The answer says how often that has happened, which is its generation.
const (
	// suspiciousSilence is far beyond the time between two of a relay's datagrams.
	suspiciousSilence = 500 * time.Millisecond
	silentScouting    = 500 * time.Millisecond
	pausedScouting    = 2 * time.Second
)

var errMoved = errors.New("the match has been resumed by another process")

// scout looks for a later generation of a match that is silent or paused. A killed
// server closes no QUIC connection, and one that is cut off from the others only pauses.
func (c *Conn) scout() {
	select {
	case found := <-c.scouting:
		if c.scouting = nil; found > c.dialer.Load().generation {
			c.client.Disconnect(errMoved)
		}
	default:
	}
	pause, fallbacks := silentScouting, c.client.Fallbacks()
	switch phase := c.client.Status().Phase; {
	case c.scouting != nil || phase == netplay.Lost || phase == netplay.Finished:
		return
	case c.client.Silence() > suspiciousSilence && (c.Transport() == WebTransport || len(fallbacks) > 0):
	case phase == netplay.Paused && len(fallbacks) > 0:
		pause = pausedScouting
	default:
		return
	}
	if c.now()-c.scouted < pause {
		return
	}
	d, result := c.dialer.Load(), make(chan int, 1)
	c.scouting, c.scouted = result, c.now()
	go func() {
		ctx, cancel := context.WithTimeout(c.ctx, pausedScouting)
		defer cancel()
		if there, err := d.locate(ctx, fallbacks, d.generation+1); err == nil {
			result <- there.generation
			there.http.CloseIdleConnections()
		}
		close(result)
		offer(c.arrived, struct{}{})
	}()
}

// locate asks this server and the fallbacks for the seat, all at once. It returns a
// dialer for the first that runs the match, in a generation that is late enough.
func (d *dialer) locate(ctx context.Context, fallbacks []string, generation int) (*dialer, error) {
	type answer struct {
		there *dialer
		err   error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	places := []*dialer{new(*d)}
	for _, link := range fallbacks {
		config := d.DialConfig
		config.TLS = d.authorities
		if there, err := newDialer(link, config); err == nil && there.invite != d.invite {
			places = append(places, there)
		}
	}
	answers := make(chan answer, len(places))
	for _, there := range places {
		go func() {
			var t ticket
			err := there.each(ctx, "GET", "/seat", &t)
			if there.generation = t.Generation; err == nil && t.Generation < generation && len(fallbacks) > 0 {
				err = errors.New("the server no longer runs the match")
			}
			answers <- answer{there, err}
		}()
	}
	var err error
	for range places {
		a := <-answers
		p, _ := errors.AsType[problem](a.err)
		switch err = a.err; {
		case err == nil:
			return a.there, nil
		case len(fallbacks) == 0 || p.status == http.StatusUnauthorized || p.status == http.StatusGone:
			return nil, err
		}
	}
	return nil, errors.New("no server has taken the match over: " + err.Error()) // which is no final answer
}
