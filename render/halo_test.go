package render

import (
	"image"
	"math"
	"testing"
)

func TestAHaloIsTheGreatestCoverWithinReach(t *testing.T) {
	renderer := must(New(side, side, nil))
	mask := renderer.projector.glyphMask(glyph{letter: letter{'g', true}, size: 40 * quarters})
	if !enclosedSomewhere(mask) {
		t.Fatal("the letter has no inside")
	}
	for _, by := range []float64{0.25, 1, 2.5} {
		wide, area := widen(mask, by), mask.Rect.Inset(-4)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				want := 0
				for i := range 7 * 7 {
					dx, dy := i%7-3, i/7-3
					weight := int(255 * min(max(by+1-math.Hypot(float64(dx), float64(dy)), 0), 1))
					want = max(want, int(mask.AlphaAt(x+dx, y+dy).A)*weight/255)
				}
				if got := wide.AlphaAt(x, y).A; int(got) != want {
					t.Fatalf("widened by %v, pixel %d, %d is %d, want %d", by, x, y, got, want)
				}
			}
		}
	}
}

func enclosedSomewhere(mask *image.Alpha) bool {
	for i := range mask.Pix {
		if enclosed(mask, mask.Rect.Min.X+i%mask.Stride, mask.Rect.Min.Y+i/mask.Stride) {
			return true
		}
	}
	return false
}
