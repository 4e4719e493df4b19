package replay

import (
	"bytes"
	"errors"
	"math"
	"sort"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A place says where a chunk of ticks is, and the tick it begins with.
type place struct {
	tick   sim.Tick
	offset int64
}

// An index lists places among the chunks of ticks: all of them at first, then
// every second, every fourth and so on, so that its size is bounded.
type index struct {
	places   []place
	chunks   int64
	halvings int
	latest   int64 // the offset of the last chunk added
}

// add takes the chunks in order. It ignores those that are met again.
func (x *index) add(p place) {
	if p.offset <= x.latest {
		return
	}
	if x.chunks%(1<<x.halvings) == 0 {
		x.places = append(x.places, p)
	}
	x.chunks, x.latest = x.chunks+1, p.offset
	if len(x.places) > maxIndexEntries {
		for i := 0; i < len(x.places); i += 2 {
			x.places[i/2] = x.places[i]
		}
		x.places, x.halvings = x.places[:(len(x.places)+1)/2], x.halvings+1
	}
}

// before returns the last place that is not past a tick.
func before(places []place, tick sim.Tick) (place, bool) {
	if n := sort.Search(len(places), func(i int) bool { return places[i].tick > tick }); n > 0 {
		return places[n-1], true
	}
	return place{}, false
}

// An ending is the last chunk.
type ending struct {
	end    sim.Tick // one past the last tick
	places []place
	claims *Claims // nil if there are none
}

func (n *ending) fields(c *wire.Codec) {
	wire.Number(c, "the last tick", &n.end, maxTick)
	var last place
	wire.List(c, "the number of places in the index", &n.places, maxIndexEntries, func(p *place) {
		last.tick += sim.Tick(c.Uint("a step in the index", uint64(p.tick-last.tick), maxTick))
		last.offset += int64(c.Uint("a step in the index", uint64(p.offset-last.offset), math.MaxInt64/maxIndexEntries))
		wire.Set(c, p, last)
	})
	if c.Flag(n.claims != nil) {
		wire.Set(c, &n.claims, new(Claims))
		n.claims.fields(c)
	}
}

func (n *ending) encode() []byte { return chunk.WithLength(wire.Encode(n.fields)) }

func decodeEnding(payload []byte) (*ending, error) {
	n := new(ending)
	return n, wire.Decode(payload, func(c *wire.Codec) {
		n.fields(c)
		if c.In.Rest(); !bytes.Equal(payload, n.encode()) {
			c.In.Fail(errors.New("it does not end with its own length"))
		}
	})
}
