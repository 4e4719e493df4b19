package trace

import (
	"encoding/binary"
	"fmt"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// Format 2 gives the place of a draw once in a block, and the generator's state as
// the steps that it took. That state would else be most of a trace, since it cannot
// be compressed.
const (
	pcgMultiplier = 6364136223846793005
	maxSteps      = 16
	maxPlaces     = 1 << 20 // in one block
)

type drawPlace struct{ kind, site, system string }

type generator struct{ state, increment uint64 }

func (g *generator) step() { g.state = g.state*pcgMultiplier + g.increment }

var pcgType = plain.MustFor[rng.PCG]()

// A drawEncoder gathers the draws of one tick.
type drawEncoder struct {
	data  wire.Encoder
	count int

	places    map[drawPlace]int
	last      drawPlace
	lastIndex int
	generator generator
}

func (e *drawEncoder) startBlock() {
	e.places, e.last, e.generator = map[drawPlace]int{}, drawPlace{}, generator{}
}

func (e *drawEncoder) add(task sim.Task, d rng.Draw) {
	if e.count++; e.count > maxDraws {
		return // which fails the tick
	}
	e.addPlace(drawPlace{d.Kind, d.Site, task.Name})
	e.addState(d.State)
	e.data.Text(d.Result)
}

func (e *drawEncoder) addPlace(place drawPlace) {
	known := place == e.last
	if !known {
		e.last = place
		e.lastIndex, known = e.places[place]
	}
	if known {
		e.data.Count(e.lastIndex)
		return
	}
	e.lastIndex = len(e.places)
	e.places[place] = e.lastIndex
	e.data.Count(e.lastIndex)
	e.data.Text(place.kind)
	e.data.Text(place.site)
	e.data.Text(place.system)
}

func (e *drawEncoder) addState(after rng.PCG) {
	for steps := range maxSteps {
		if e.generator.state == after.State() {
			e.data.Count(steps)
			return
		}
		e.generator.step()
	}
	canonical := plain.Encode(pcgType, nil, new(after))
	e.generator = generator{after.State(), binary.LittleEndian.Uint64(canonical[8:]) | 1}
	e.data.Count(maxSteps)
	e.data.Uint64(e.generator.state)
	e.data.Uint64(e.generator.increment)
}

// flush appends the tick's draws, and starts on the next tick's.
func (e *drawEncoder) flush(to *wire.Encoder) {
	to.Count(e.count)
	to.Bytes(e.data)
	e.data, e.count = e.data[:0], 0
}

type drawDecoder struct {
	places    []drawPlace
	generator generator
}

func (r *drawDecoder) read(d *wire.Decoder) Draw {
	i := d.Count("the place of a draw", min(len(r.places), maxPlaces))
	if i == len(r.places) {
		r.places = append(r.places, drawPlace{d.Text(), d.Text(), d.Text()})
	}
	if steps := d.Count("the steps of a draw", maxSteps); steps == maxSteps {
		r.generator = generator{d.Uint64(), d.Uint64()}
	} else {
		for range steps {
			r.generator.step()
		}
	}
	place := r.places[i]
	return Draw{Kind: place.kind, Result: d.Text(), State: fmt.Sprintf("%016x", r.generator.state), Site: place.site, System: place.system}
}
