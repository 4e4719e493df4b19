package render

import (
	"image"
	"math"
)

// widen returns a mask that reaches some pixels further in every direction.
func widen(mask *image.Alpha, by float64) *image.Alpha {
	reach := int(math.Ceil(by))
	wide, brush := image.NewAlpha(mask.Rect.Inset(-reach)), newBrush(by)
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			switch share := mask.AlphaAt(x, y).A; {
			case share == 0:
			case enclosed(mask, x, y):
				at := wide.PixOffset(x, y)
				wide.Pix[at] = max(wide.Pix[at], share)
			default:
				dab(wide, brush, image.Pt(x, y), share)
			}
		}
	}
	return wide
}

// newBrush returns what one covered pixel at the origin widens to.
func newBrush(by float64) *image.Alpha {
	brush := image.NewAlpha(image.Rect(0, 0, 1, 1).Inset(-int(math.Ceil(by))))
	for i := range brush.Pix {
		p := brush.Rect.Min.Add(image.Pt(i%brush.Stride, i/brush.Stride))
		brush.Pix[i] = uint8(255 * clamp(by+1-math.Hypot(float64(p.X), float64(p.Y)), 0, 1))
	}
	return brush
}

// enclosed reports whether a pixel's four neighbours are fully covered. One of
// them is then nearer to every other pixel, so this one adds nothing there.
func enclosed(mask *image.Alpha, x, y int) bool {
	return mask.AlphaAt(x-1, y).A&mask.AlphaAt(x+1, y).A&mask.AlphaAt(x, y-1).A&mask.AlphaAt(x, y+1).A == 0xff
}

// dab raises a mask to a share of a brush, which must lie within it.
func dab(mask, brush *image.Alpha, at image.Point, share uint8) {
	corner := brush.Rect.Min.Add(at)
	for y := range brush.Rect.Dy() {
		row := mask.Pix[mask.PixOffset(corner.X, corner.Y+y):]
		for x, weight := range brush.Pix[y*brush.Stride:][:brush.Stride] {
			row[x] = max(row[x], uint8(int(share)*int(weight)/255))
		}
	}
}
