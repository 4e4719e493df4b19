package checkpoint

import (
	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// Between two checkpoints, order is kept until there are so many draws or sites.
const (
	maxOrdered = 1 << 22
	maxSites   = 1 << 12
)

// Draws are those from the random stream between two checkpoints.
type Draws struct {
	Count        uint64
	Presentation uint64 // how many of them were made in planning cues
	Results      uint64 // a digest of what they gave, in order
	Sites        []Site
	// Order has, for each tick, the place in Sites of each of its draws.
	Order [][]uint32
}

// A Site is a line of code that draws, in one task.
type Site struct {
	Task, Kind, File string
	Line             int
}

// A drawLog builds Draws as they are made.
type drawLog struct {
	Draws
	places  map[[3]string]uint32
	tick    []uint32
	results *xxh3.Hasher
}

func newDrawLog() *drawLog { return &drawLog{places: map[[3]string]uint32{}, results: xxh3.New()} }

func (l *drawLog) add(task sim.Task, draw rng.Draw) {
	if l.Count++; task.Phase == sim.PhasePresentation {
		l.Presentation++
	}
	_, _ = l.results.WriteString(draw.Result + "\n") // a hash takes all
	if l.Count <= maxOrdered && len(l.Sites) < maxSites {
		l.tick = append(l.tick, l.place(task, draw))
	}
}

func (l *drawLog) place(task sim.Task, draw rng.Draw) uint32 {
	key := [3]string{task.Name, draw.Kind, draw.Site}
	place, known := l.places[key]
	if !known {
		file, line := draws.SplitSite(draw.Site)
		place = uint32(len(l.Sites))
		l.places[key], l.Sites = place, append(l.Sites, Site{task.Name, draw.Kind, file, line})
	}
	return place
}

func (l *drawLog) endTick() { l.Order, l.tick = append(l.Order, l.tick), nil }

func (l *drawLog) take() Draws {
	taken := l.Draws
	taken.Results, l.Draws = l.results.Sum64(), Draws{}
	l.results.Reset()
	clear(l.places)
	return taken
}
