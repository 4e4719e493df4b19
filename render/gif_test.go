package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"testing"

	"github.com/isotick/isotick/view"
)

func TestAGIFShowsItsPictures(t *testing.T) {
	var out bytes.Buffer
	var pictures []*image.RGBA
	film := NewGIF(&out, 30)
	for _, x := range []float64{20, 50, 50} {
		picture := drawn(
			view.Item{Shape: view.Glow, At: view.XY(30, 60), Radius: 70, Fill: 0x30a0ffff},
			view.Item{Shape: view.Glow, At: view.XY(x, 40), Radius: 40, Fill: 0xff8020ff})
		pictures = append(pictures, picture)
		if err := film.Add(picture); err != nil {
			t.Fatal(err)
		}
	}
	if err := film.Close(); err != nil {
		t.Fatal(err)
	}
	decoded := must(gif.DecodeAll(&out))
	if d := decoded.Delay; len(d) != 3 || d[0]+d[1]+d[2] != 10 || decoded.LoopCount != 0 {
		t.Fatalf("the delays are %v, and the loop count %d", d, decoded.LoopCount)
	}
	screen := image.NewRGBA(pictures[0].Rect)
	for i, frame := range decoded.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		sum := 0.0
		for j, want := range pictures[i].Pix {
			sum += math.Abs(float64(screen.Pix[j]) - float64(want))
		}
		if mean := sum / (3 * side * side); mean > 2.5 {
			t.Errorf("in frame %d a channel is off by %.1f of 255 on average", i, mean)
		}
	}
	if bytes.Count(decoded.Image[2].Pix, []byte{0}) != side*side {
		t.Error("a frame without change is not transparent")
	}
}
