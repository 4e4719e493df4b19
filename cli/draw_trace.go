package cli

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// maxListedDraws is how many of a tick's draws a trace lists.
const maxListedDraws = 200

// A drawTrace sums up a run's draws from the random stream.
type drawTrace struct {
	Draws int64 `json:"draws"`
	// Digest covers every draw's site and result in order, so it differs between
	// two runs of one build in which draws only change places.
	Digest ecs.Hash    `json:"digest"`
	Sites  []*drawSite `json:"sites"` // in the order they first drew
	// LastTick is the last that drew anything: if the run diverged, that tick
	// or one before.
	LastTick  *sim.Tick    `json:"last_tick"`
	LastDraws []tracedDraw `json:"last_draws"`

	lastCount int
}

type drawPlace struct {
	Task string `json:"task"`
	Site string `json:"site"`
	Kind string `json:"kind"`
}

type drawSite struct {
	drawPlace
	Draws int64 `json:"draws"`
}

type tracedDraw struct {
	drawPlace
	Result string `json:"result"`
	State  string `json:"rng_state"`
}

func traceDraws(s *sim.Simulation) *drawTrace {
	t, sites := &drawTrace{Sites: []*drawSite{}, LastDraws: []tracedDraw{}}, map[drawPlace]*drawSite{}
	digest := xxh3.New()
	s.Observe(sim.Observer{Draw: func(task sim.Task, draw rng.Draw) {
		place := drawPlace{task.Name, draw.Site, draw.Kind}
		if sites[place] == nil {
			sites[place] = &drawSite{drawPlace: place}
			t.Sites = append(t.Sites, sites[place])
		}
		sites[place].Draws++
		fmt.Fprintln(digest, draw.Site, draw.Result)
		t.Digest = ecs.Hash(digest.Sum64())
		t.add(s.Tick(), tracedDraw{place, draw.Result, draw.State.String()})
	}})
	return t
}

func (t *drawTrace) add(tick sim.Tick, draw tracedDraw) {
	if t.LastTick == nil || *t.LastTick != tick {
		t.LastTick, t.LastDraws, t.lastCount = &tick, t.LastDraws[:0], 0
	}
	if t.Draws, t.lastCount = t.Draws+1, t.lastCount+1; t.lastCount <= maxListedDraws {
		t.LastDraws = append(t.LastDraws, draw)
	}
}

func (t *drawTrace) print(p *Page) {
	if t == nil {
		return
	}
	p.Line("")
	if t.LastTick == nil {
		p.Line("Nothing was drawn from the random stream.")
		return
	}
	p.Line("The digest of all %s, in order, is %s.", Plural(t.Draws, "draw"), t.Digest)
	p.Line("")
	p.Row("DRAWS", "TASK", "SITE", "KIND")
	for _, site := range t.Sites {
		p.Row(site.Draws, site.Task, site.Site, site.Kind)
	}
	p.Line("")
	p.Line("Tick %d, the last that drew, made %s:", *t.LastTick, Plural(t.lastCount, "draw"))
	for _, draw := range t.LastDraws {
		p.Row("", draw.Task, draw.Site, draw.Kind+" = "+draw.Result, draw.State)
	}
	if more := t.lastCount - len(t.LastDraws); more > 0 {
		p.Line("  and %d more", more)
	}
}
