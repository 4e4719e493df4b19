package replay

import (
	"bytes"
	"fmt"
	"sort"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/backstage"
	"github.com/isotick/isotick/sim"
)

// maxKeyframe is the most bytes of state that s2 takes on every platform.
const maxKeyframe = 2_000_000_000

// A keyframe never changes once it is made.
type keyframe struct {
	tick   sim.Tick
	packed *ecs.Snapshot
}

// keyframes are states at even intervals from the first. A nil one keeps none.
type keyframes struct {
	// These are values, so that a program which keeps no keyframes links no codec.
	compress, decompress func(buffer, memory []byte) []byte

	mutex        sync.Mutex // guards the rest
	frames       []keyframe
	interval     sim.Tick
	size, budget int
}

// KeepKeyframes saves the state now and after every interval ticks that are
// played, for Seek. When they exceed the budget in bytes, compressed, every
// second one goes and the interval doubles; the first always stays.
func (p *Player) KeepKeyframes(interval sim.Tick, budget int) error {
	p.keyframes = &keyframes{compress: compress, decompress: decompress, interval: max(interval, 1), budget: budget}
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

// compress clones its result, which s2 makes in a buffer for the worst case.
func compress(_, memory []byte) []byte { return bytes.Clone(s2.Encode(nil, memory)) }

func decompress(buffer, packed []byte) []byte {
	memory, _ := s2.Decode(buffer[:cap(buffer)], packed) // it is compress's own
	return memory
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
	frame, state := keyframe{s.Tick(), new(ecs.Snapshot)}, new(ecs.Snapshot)
	if err := s.Save(state); err != nil {
		return err
	}
	if state.Size() > maxKeyframe {
		return fmt.Errorf("replay: the state at tick %d has %d bytes, and a keyframe holds at most %d", frame.tick, state.Size(), maxKeyframe)
	}
	backstage.Recode(frame.packed, state, k.compress)

	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.isDue(frame.tick) { // unless another player was quicker
		k.frames, k.size = append(k.frames, frame), k.size+frame.packed.Size()
	}
	for k.size > k.budget && len(k.frames) > 1 {
		k.thin()
	}
	return nil
}

func (k *keyframes) thin() {
	var kept []keyframe
	k.size = 0
	for i := 0; i < len(k.frames); i += 2 {
		kept, k.size = append(kept, k.frames[i]), k.size+k.frames[i].packed.Size()
	}
	k.frames, k.interval = kept, 2*k.interval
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

// unpack returns a keyframe's state, in a snapshot whose buffers it reuses.
func (k *keyframes) unpack(frame keyframe, into *ecs.Snapshot) *ecs.Snapshot {
	backstage.Recode(into, frame.packed, k.decompress)
	return into
}
