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

// sprites holds each picture that was drawn, at its own size and at every half
// of that, so that one drawn small does not flicker.
type sprites struct {
	files  fs.FS
	sheets map[string]sheet
	cut    map[cutting][]*Image
	texels int // in cut
}

// A sheet is a file's image, or why it has none.
type sheet struct {
	image.Image
	err error
}

// A cutting is a picture of a sheet. It has a texture of its own, so that its
// neighbours do not bleed into it.
type cutting struct {
	image  string
	region view.Region
	flip   view.Flip
}

// maxTexels is when the cuttings are dropped, since a view may use any regions.
const maxTexels = 2 * MaxSide * MaxSide

func (s *sprites) get(c cutting) ([]*Image, error) {
	if sizes, ok := s.cut[c]; ok {
		return sizes, nil
	}
	source, err := s.cutOut(c)
	if err != nil {
		return nil, fmt.Errorf("the view's image %q: %w", c.image, err)
	}
	sizes := []*Image{{RGBA: source}}
	for size := source.Rect.Size().Div(2); size.X > 0 && size.Y > 0; size = size.Div(2) {
		scaled := image.NewRGBA(image.Rectangle{Max: size})
		// At half size this is the mean of four, and unlike BiLinear it needs no scratch.
		draw.ApproxBiLinear.Scale(scaled, scaled.Rect, source, source.Rect, draw.Src, nil)
		sizes, source = append(sizes, &Image{RGBA: scaled}), scaled
	}
	if s.cut == nil || s.texels > maxTexels {
		s.cut, s.texels = map[cutting][]*Image{}, 0
	}
	s.cut[c], s.texels = sizes, s.texels+len(sizes[0].Pix)/4
	return sizes, nil
}

func (s *sprites) cutOut(c cutting) (*image.RGBA, error) {
	sheet, known := s.sheets[c.image]
	if !known {
		sheet.Image, sheet.err = s.read(c.image)
		s.sheets[c.image] = sheet
	}
	if sheet.err != nil {
		return nil, sheet.err
	}
	area := sheet.Bounds()
	if r := c.region; r != (view.Region{}) {
		if area = image.Rect(int(r.X), int(r.Y), int(r.X+r.Width), int(r.Y+r.Height)); !area.In(sheet.Bounds()) {
			return nil, fmt.Errorf("it has %d by %d pixels, so the region %+v is not inside it", sheet.Bounds().Dx(), sheet.Bounds().Dy(), r)
		}
	}
	part := image.NewRGBA(image.Rectangle{Max: area.Size()})
	draw.Draw(part, part.Rect, sheet.Image, area.Min, draw.Src)
	return flipped(part, c.flip), nil
}

func flipped(source *image.RGBA, flip view.Flip) *image.RGBA {
	if flip == 0 {
		return source
	}
	turn := func(p image.Point) image.Point {
		if flip&view.FlipDiagonal != 0 {
			return image.Pt(p.Y, p.X)
		}
		return p
	}
	result := image.NewRGBA(image.Rectangle{Max: turn(source.Rect.Max)})
	for y := range source.Rect.Max.Y {
		for x := range source.Rect.Max.X {
			to := turn(image.Pt(x, y))
			if flip&view.FlipX != 0 {
				to.X = result.Rect.Max.X - 1 - to.X
			}
			if flip&view.FlipY != 0 {
				to.Y = result.Rect.Max.Y - 1 - to.Y
			}
			result.SetRGBA(to.X, to.Y, source.RGBAAt(x, y))
		}
	}
	return result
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

func (p *Projector) drawSprite(it *view.Item) error {
	sizes, err := p.sprites.get(cutting{it.Image, it.Region, it.Flip})
	half := view.XY(math.Abs(it.Size.X)/2, math.Abs(it.Size.Y)/2)
	if err != nil || half.X == 0 || half.Y == 0 {
		return err
	}
	for len(sizes) > 1 && float64(sizes[1].Rect.Dx()) >= 2*half.X && float64(sizes[1].Rect.Dy()) >= 2*half.Y {
		sizes = sizes[1:]
	}
	it.Fill = cmp.Or(it.Fill, opaqueWhite)
	enlarged := float64(sizes[0].Rect.Dx()) <= 2*half.X && float64(sizes[0].Rect.Dy()) <= 2*half.Y
	p.painter.Sprite(it, sizes[0], p.pixelArt && enlarged)
	return nil
}

func (c *canvas) Sprite(it *view.Item, picture *Image, sharp bool) {
	if picture.texture == nil {
		picture.texture = newTexture(picture.RGBA)
	}
	source, tint := picture.texture, premultiplied(it.Fill).texel()
	half := view.XY(math.Abs(it.Size.X)/2, math.Abs(it.Size.Y)/2)
	middle := view.XY(128*float64(source.width), 128*float64(source.height))
	scale, back := view.XY(2*middle.X/it.Size.X, 2*middle.Y/it.Size.Y), rotation(-it.Angle)
	area := c.around(it.At, back.reach(half).Add(view.XY(1, 1)))
	if it.Angle == 0 { // upright sprites have hard edges, so that those of a floor leave no seams
		area.Min.X, area.Max.X = between(it.At.X-half.X, it.At.X+half.X, c.width)
		area.Min.Y, area.Max.Y = between(it.At.Y-half.Y, it.At.Y+half.Y, c.height)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		p, step := back.apply(offset(area.Min.X, y, it.At)), view.XY(back.cos, back.sin)
		for i, end := y*c.width+area.Min.X, y*c.width+area.Max.X; i < end; i, p = i+1, p.Add(step) {
			share := 1.0
			if it.Angle != 0 {
				if share = 0.5 - distanceFromBox(p, half); share <= 0 {
					continue
				}
			}
			var color texel
			if across, down := int(p.X*scale.X+middle.X), int(p.Y*scale.Y+middle.Y); sharp {
				color = source.nearest(across, down)
			} else {
				color = source.sample(across, down)
			}
			if color == 0 {
				continue
			}
			if tint != texelLanes {
				color = color.tinted(tint)
			}
			c.cover(i, color.pixel(), share)
		}
	}
}

const opaqueWhite = 0xffffffff

// between returns the pixels of a row or column whose middles lie between two places.
func between(from, to float64, pixels int) (first, end int) {
	const half = 0.5 + 1.0/(1<<12) // so that two tiles agree on an edge that lies on a pixel's middle
	return int(math.Ceil(clamp(from-half, 0, float64(pixels)))), int(math.Ceil(clamp(to-half, 0, float64(pixels))))
}
