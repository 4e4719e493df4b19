package doctor

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// A rarity says that a tick did something which only Count ticks had done by
// then, itself included. It never depends on later ticks.
type rarity struct {
	Tick  sim.Tick `json:"tick"`
	Count int      `json:"count"`
}

// What a tick does is rare the first few times, and while at most one tick in
// rareEvery has done it. It is very rare at one in veryRareEvery.
const firstFew, rareEvery, veryRareEvery = 3, 16, 1000

func (d *diagnosis) isVeryRare(r rarity) bool {
	return r.Count <= firstFew+int((r.Tick-d.baseline.start)/veryRareEvery)
}

// A survey finds the ticks that take a rare path. It cannot see the code run, so
// it goes by signs: which parts each task changes, where it draws random numbers,
// and which events and refusals come of the tick.
type survey struct {
	world         ecs.Driver
	before, after []ecs.Hash // of the parts
	signs         map[sign]*tally
	ticks         int
	rarest        int // among the signs of the running tick
	found         []rarity
}

// A sign is something that a task did: a part or a set of parts that it changed, or else what a text names.
type sign struct {
	task, text string
	part       int // counted from 1
	parts      uint64
}

type tally struct{ count, latest int }

// Tracing draws is slow, so only the first surveyedDraws of a task are looked at.
const surveyedDraws = 64

func startSurvey(s *sim.Simulation) *survey {
	v := &survey{world: ecs.Drive(s.World), signs: map[sign]*tally{}}
	v.before = v.world.PartHashes(nil)
	var running sim.Task
	var drawn int
	noteDraw := func(d rng.Draw) {
		v.note(sign{task: running.Name, text: d.Site}, 1)
		if drawn++; drawn == surveyedDraws {
			s.Rand.Trace(nil)
		}
	}
	s.Observe(sim.Observer{After: v.endTask, Before: func(task sim.Task) {
		running, drawn = task, 0
		s.Rand.Trace(noteDraw)
	}})
	return v
}

var partSeed = maphash.MakeSeed()

func (v *survey) endTask(task sim.Task) {
	v.after = v.world.PartHashes(v.after[:0])
	changed := sign{task: task.Name}
	for i, hash := range v.after {
		if hash != v.before[i] {
			changed.parts += maphash.Comparable(partSeed, i)
			v.note(sign{task: task.Name, part: i + 1}, 1)
		}
	}
	v.before, v.after = v.after, v.before
	v.note(changed, firstFew) // sets are many, so only a new one counts as very rare
}

func (v *survey) note(s sign, weight int) {
	t := v.signs[s]
	if t == nil {
		t = &tally{latest: -1}
		v.signs[s] = t
	}
	if t.latest != v.ticks {
		t.count, t.latest = t.count+1, v.ticks
	}
	if v.rarest == 0 || weight*t.count < v.rarest {
		v.rarest = weight * t.count
	}
}

func (v *survey) endTick(result *sim.TickResult) {
	for event := range result.Events() {
		v.note(sign{text: event.Kind}, 1)
	}
	for _, refusal := range result.Refusals {
		v.note(sign{text: "refused " + refusal.Kind}, 1)
	}
	if v.rarest > 0 && v.rarest <= firstFew+v.ticks/rareEvery {
		v.found = append(v.found, rarity{result.Source.Index, v.rarest})
	}
	v.ticks, v.rarest = v.ticks+1, 0
}

// take returns the rare ticks since it was last called. A nil survey has none.
func (v *survey) take() (found []rarity) {
	if v != nil {
		found, v.found = v.found, nil
	}
	return found
}

func (d *diagnosis) rareBetween(from, until sim.Tick) []rarity {
	byTick := func(r rarity, tick sim.Tick) int { return cmp.Compare(r.Tick, tick) }
	first, _ := slices.BinarySearchFunc(d.rare, from, byTick)
	end, _ := slices.BinarySearchFunc(d.rare, until, byTick)
	return d.rare[first:end]
}
