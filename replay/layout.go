package replay

import (
	"fmt"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// fieldSizes turns a layout such as "i16 2*(u8 bool)" into 2, 1, 1, 1, 1.
func fieldSizes(layout string) ([]uint8, error) {
	parsed, err := plain.ParseSignature(layout)
	if err != nil || parsed.Size > sim.MaxMessageSize {
		return nil, fmt.Errorf("%.64q is not a layout of at most %d bytes", layout, sim.MaxMessageSize)
	}
	return parsed.IntegerSizes(), nil
}

func sum(sizes []uint8) (total int) {
	for _, size := range sizes {
		total += int(size)
	}
	return total
}
