package render

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"

	"golang.org/x/image/draw"

	"github.com/isotick/isotick/view"
)

// sprites holds each image that was drawn, at its own size and at every half
// of that, so that one drawn small does not flicker.
type sprites struct {
	files  fs.FS
	loaded map[string][]*texture
}

func (s *sprites) get(name string) ([]*texture, error) {
	if sizes, ok := s.loaded[name]; ok {
		return sizes, nil
	}
	source, err := s.read(name)
	if err != nil {
		return nil, fmt.Errorf("the view's image %q: %w", name, err)
	}
	var sizes []*texture
	for size := source.Bounds().Size(); size.X > 0 && size.Y > 0; size = size.Div(2) {
		scaled := image.NewRGBA(image.Rectangle{Max: size})
		// At half size this is the mean of four, and unlike BiLinear it needs no scratch.
		draw.ApproxBiLinear.Scale(scaled, scaled.Rect, source, source.Bounds(), draw.Src, nil)
		sizes, source = append(sizes, newTexture(scaled)), scaled
	}
	if s.loaded == nil {
		s.loaded = map[string][]*texture{}
	}
	s.loaded[name] = sizes
	return sizes, nil
}

func (s *sprites) read(name string) (image.Image, error) {
	if s.files == nil {
		return nil, errors.New("the view has no files; set View.Files")
	}
	data, err := fs.ReadFile(s.files, name)
	if err != nil {
		return nil, err
	}
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(config.Width, config.Height) > MaxSide {
		return nil, fmt.Errorf("it has %d by %d pixels, and a side may have %d", config.Width, config.Height, MaxSide)
	}
	return png.Decode(bytes.NewReader(data))
}

func (r *Renderer) drawSprite(it *view.Item) error {
	sizes, err := r.sprites.get(it.Image)
	half := view.XY(math.Abs(it.Size.X)/2, math.Abs(it.Size.Y)/2)
	if err != nil || half.X == 0 || half.Y == 0 {
		return err
	}
	for len(sizes) > 1 && float64(sizes[1].width) >= 2*half.X && float64(sizes[1].height) >= 2*half.Y {
		sizes = sizes[1:]
	}
	source, tint := sizes[0], premultiplied(cmp.Or(it.Fill, opaqueWhite)).texel()
	middle := view.XY(128*float64(source.width), 128*float64(source.height))
	scale, back := view.XY(2*middle.X/it.Size.X, 2*middle.Y/it.Size.Y), rotation(-it.Angle)
	area := r.around(it.At, back.reach(half).Add(view.XY(1, 1)))
	if it.Angle == 0 { // upright sprites have hard edges, so that those of a floor leave no seams
		area.Min.X, area.Max.X = between(it.At.X-half.X, it.At.X+half.X, r.width)
		area.Min.Y, area.Max.Y = between(it.At.Y-half.Y, it.At.Y+half.Y, r.height)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		p, step := back.apply(offset(area.Min.X, y, it.At)), view.XY(back.cos, back.sin)
		for i, end := y*r.width+area.Min.X, y*r.width+area.Max.X; i < end; i, p = i+1, p.Add(step) {
			share := 1.0
			if it.Angle != 0 {
				if share = 0.5 - distanceFromBox(p, half); share <= 0 {
					continue
				}
			}
			color := source.sample(int(p.X*scale.X+middle.X), int(p.Y*scale.Y+middle.Y))
			if color == 0 {
				continue
			}
			if tint != texelLanes {
				color = color.tinted(tint)
			}
			r.cover(i, color.pixel(), share)
		}
	}
	return nil
}

const opaqueWhite = 0xffffffff

// between returns the pixels of a row or column whose middles lie between two places.
func between(from, to float64, pixels int) (first, end int) {
	return int(math.Ceil(clamp(from-0.5, 0, float64(pixels)))), int(math.Ceil(clamp(to-0.5, 0, float64(pixels))))
}
