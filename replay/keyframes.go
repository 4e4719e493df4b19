package replay

import (
	"sort"
	"sync"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A keyframe never changes once it is made.
type keyframe struct {
	tick  sim.Tick
	state *ecs.Snapshot
}

// keyframes are states at even intervals from the first. A nil one keeps none.
type keyframes struct {
	mutex        sync.Mutex // guards the rest
	frames       []keyframe
	interval     sim.Tick
	size, budget int
}

// KeepKeyframes saves the state now and after every interval ticks that are
// played, for Seek. When they exceed the budget in bytes, every
// second one goes and the interval doubles; the first always stays.
func (p *Player) KeepKeyframes(interval sim.Tick, budget int) error {
	p.keyframes = &keyframes{interval: max(interval, 1), budget: budget}
	return p.keyframes.save(p.Sim)
}

// ShareKeyframes has the player use, and add to, the keyframes that another
// player of the same replay keeps. Each may run on a goroutine of its own.
func (p *Player) ShareKeyframes(with *Player) { p.keyframes = with.keyframes }

// KeyframeInterval returns how far apart the keyframes now are, or 0 if none are kept.
func (p *Player) KeyframeInterval() sim.Tick {
	k := p.keyframes
	if k == nil {
		return 0
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.interval
}

// offer saves the state if it is the next one due.
func (k *keyframes) offer(s *sim.Simulation) error {
	if k == nil {
		return nil
	}
	k.mutex.Lock()
	due := k.isDue(s.Tick())
	k.mutex.Unlock()
	if !due {
		return nil
	}
	return k.save(s)
}

func (k *keyframes) isDue(tick sim.Tick) bool {
	return len(k.frames) == 0 || tick == k.frames[len(k.frames)-1].tick+k.interval
}

func (k *keyframes) save(s *sim.Simulation) error {
	frame := keyframe{s.Tick(), new(ecs.Snapshot)}
	if err := s.Save(frame.state); err != nil {
		return err
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.isDue(frame.tick) { // unless another player was quicker
		k.add(frame)
	}
	for k.size > k.budget && len(k.frames) > 1 {
		k.thin()
	}
	return nil
}

// add counts only what a keyframe does not share with the one before.
func (k *keyframes) add(frame keyframe) {
	var earlier *ecs.Snapshot
	if n := len(k.frames); n > 0 {
		earlier = k.frames[n-1].state
	}
	k.frames, k.size = append(k.frames, frame), k.size+frame.state.Footprint(earlier)
}

func (k *keyframes) thin() {
	all := k.frames
	k.frames, k.size, k.interval = nil, 0, 2*k.interval
	for i := 0; i < len(all); i += 2 {
		k.add(all[i])
	}
}

// before returns the last keyframe that is not past a tick.
func (k *keyframes) before(tick sim.Tick) (keyframe, bool) {
	if k == nil {
		return keyframe{}, false
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if n := sort.Search(len(k.frames), func(i int) bool { return k.frames[i].tick > tick }); n > 0 {
		return k.frames[n-1], true
	}
	return keyframe{}, false
}
