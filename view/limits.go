package view

import "fmt"

// The limits of a scene. A stage keeps to them, and a decoder insists.
const (
	maxItems      = 1 << 18 // and as many records
	maxEffects    = 4096
	maxNews       = 256 // sounds, refusals or readouts
	maxTileLayers = 64
	maxCells      = 1 << 26 // in all layers together
	maxColors     = 1 << 16
	maxPoints     = 1 << 16 // of one item, and as many waypoints
	maxNumbers    = 32      // of one record
	maxText       = 4096    // bytes
	maxRegion     = 1 << 16 // pixels
	maxRepeated   = 1024    // cells along one side of the screen, of a layer that repeats
	maxTick       = 1 << 48
)

// MaxCels is the most cels that an animation may have.
const MaxCels = 4096

func within(what string, n, limit int) error {
	if n > limit {
		return fmt.Errorf("%d %s are over the limit of %d", n, what, limit)
	}
	return nil
}
