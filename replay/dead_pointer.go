package replay

import (
	"errors"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// findDeadPointer looks for the one way in which a recording of engine revision 1
// can itself be wrong without a panic to show it: the build that made it lost a
// write through a pointer that this build keeps good. It plays the replay again
// beside the player, with the diverging tick in check mode, which holds pointers
// to their old life. A replay that cannot be read twice gives no answer.
func (p *Player) findDeadPointer(tick sim.Tick) *sim.Failure {
	reader := p.source.reader
	if reader.Seek(reader.Header.Start) != nil {
		return nil
	}
	defer func() { _ = reader.Seek(tick + 1) }() // a reader that fails here fails at its next use too
	again, err := NewPlayer(reader, p.open)
	if err != nil || again.Seek(tick) != nil {
		return nil
	}
	again.Sim.EnableChecks()
	_, err = again.Step()
	if d, ok := errors.AsType[*Divergence](err); ok && d.Failure != nil && errors.Is(d.Failure, ecs.ErrStalePointer) {
		return d.Failure
	}
	return nil
}
