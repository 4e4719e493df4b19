// Package aseprite reads the JSON that Aseprite exports beside a sprite sheet, and
// makes an animation of each tag.
//
// It takes both the hash and the array form, every direction of a tag, its number of
// repeats, and trimmed frames. docs/guide/art.md is the manual.
package aseprite

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/isotick/isotick/internal/jsonsplit"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/view"
)

const (
	maxBytes = 16 << 20
	maxTags  = 1024
	maxSide  = 1 << 16 // pixels
)

// A Sheet is an exported sprite.
type Sheet struct {
	// Frames are all of the sprite's frames, in order.
	Frames []view.Cel

	name       string
	tags       []string
	animations []*view.Animation // of each tag
}

// Read reads an exported JSON file from among a view's files. The image must be there too.
func Read(files fs.FS, name string) (*Sheet, error) {
	sheet := &Sheet{name: name}
	if err := sheet.read(files); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return sheet, nil
}

// MustRead is [Read], but it panics on an error. In a view's New, that becomes the view's error.
func MustRead(files fs.FS, name string) *Sheet {
	sheet, err := Read(files, name)
	if err != nil {
		panic(err)
	}
	return sheet
}

// Tags returns the names of the tags, in the file's order.
func (s *Sheet) Tags() []string { return slices.Clone(s.tags) }

// Animation returns the animation of a tag, which is the same one in every call. It
// loops, unless the tag has a number of repeats. It panics if there is no such tag.
func (s *Sheet) Animation(tag string) *view.Animation {
	i := slices.Index(s.tags, tag)
	switch {
	case len(s.tags) == 0:
		panic(fmt.Errorf(`%s has no tags; export it with "Tags" checked, or with --list-tags`, s.name))
	case i < 0:
		panic(fmt.Errorf("%s has no tag %q; %s", s.name, tag, suggest.Hint(tag, s.tags)))
	case slices.Contains(s.tags[i+1:], tag):
		panic(fmt.Errorf("%s has several tags named %q; rename all but one", s.name, tag))
	}
	return s.animations[i]
}

type export struct {
	Frames json.RawMessage
	Meta   struct {
		Image     string
		FrameTags json.RawMessage
	}
}

type rect struct{ X, Y, W, H int32 }

type frame struct {
	Frame, SpriteSourceSize, SourceSize rect
	Rotated                             bool
	Duration                            int32 // in milliseconds
}

type tag struct {
	Name, Direction string
	From, To        int
	Repeat          json.Number // Aseprite writes it in quotes
}

func (s *Sheet) read(files fs.FS) error {
	if info, err := fs.Stat(files, s.name); err == nil && info.Size() > maxBytes {
		return fmt.Errorf("it has more than %d bytes", maxBytes)
	}
	data, err := fs.ReadFile(files, s.name)
	if err != nil {
		return err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return err
	}
	var file export
	if err := json.Unmarshal(data, &file); err != nil {
		if !json.Valid(data) {
			err = jsonsplit.Explain(string(data), err)
		}
		return fmt.Errorf("it is not the JSON that Aseprite exports with a sprite sheet: %w", err)
	}
	image := imagePath(s.name, file.Meta.Image)
	if err := s.readFrames(string(file.Frames), image); err != nil {
		return err
	}
	if _, err := fs.Stat(files, image); err != nil {
		return fmt.Errorf("its image %q is not among the files", image)
	}
	return s.readTags(string(file.Meta.FrameTags))
}

// imagePath finds the sheet from the JSON file. Older versions of Aseprite write the
// whole path on the artist's disk, of which only the last part is of use.
func imagePath(name, image string) string {
	switch image = strings.ReplaceAll(image, `\`, "/"); {
	case image == "":
		return strings.TrimSuffix(name, path.Ext(name)) + ".png"
	case path.IsAbs(image) || strings.Contains(image, ":"):
		image = path.Base(image)
	}
	return path.Join(path.Dir(name), image)
}

// readFrames keeps the file's order also in the hash form, since tags count frames by it.
func (s *Sheet) readFrames(frames, image string) error {
	each := func(func(string) bool) {}
	if strings.HasPrefix(frames, "{") {
		each = values(jsonsplit.Members(frames))
	} else if strings.HasPrefix(frames, "[") {
		each = values(jsonsplit.Elements(frames))
	}
	for text := range each {
		if len(s.Frames) == view.MaxCels {
			return fmt.Errorf("it has more than %d frames", view.MaxCels)
		}
		cel, err := readFrame(text, image)
		if err != nil {
			return fmt.Errorf("frame %d: %w", len(s.Frames), err)
		}
		s.Frames = append(s.Frames, cel)
	}
	if len(s.Frames) == 0 {
		return errors.New(`it has no "frames"`)
	}
	return nil
}

func values[K any](pairs func(func(K, string) bool)) func(func(string) bool) {
	return func(yield func(string) bool) {
		pairs(func(_ K, value string) bool { return yield(value) })
	}
}

func readFrame(text, image string) (view.Cel, error) {
	var f frame
	if err := json.Unmarshal([]byte(text), &f); err != nil {
		return view.Cel{}, err
	}
	switch r := f.Frame; {
	case f.Rotated:
		return view.Cel{}, errors.New("it is rotated in the sheet; export it without rotation")
	case min(r.X, r.Y) < 0 || min(r.W, r.H) < 1 || max(r.X, r.Y, r.W, r.H) > maxSide:
		return view.Cel{}, fmt.Errorf("%d by %d pixels at %d, %d are no part of an image", r.W, r.H, r.X, r.Y)
	case f.Duration < 1:
		return view.Cel{}, errors.New(`it needs a "duration" of 1 ms or more`)
	}
	// Inner padding makes the frame larger than the sprite's part in it, on every side.
	padding := view.Point{}
	if part := f.SpriteSourceSize; part.W > 0 && part.H > 0 {
		padding = view.XY(float64(f.Frame.W-part.W), float64(f.Frame.H-part.H)).Scale(0.5)
	}
	return view.Cel{
		Image:    image,
		Region:   view.Region{X: f.Frame.X, Y: f.Frame.Y, Width: f.Frame.W, Height: f.Frame.H},
		Duration: time.Duration(f.Duration) * time.Millisecond,
		Size:     view.XY(float64(f.SourceSize.W), float64(f.SourceSize.H)),
		Offset:   view.XY(float64(f.SpriteSourceSize.X), float64(f.SpriteSourceSize.Y)).Sub(padding),
	}, nil
}

func (s *Sheet) readTags(tags string) error {
	if tags == "" || tags == "null" {
		return nil
	}
	if tags[0] != '[' {
		return errors.New(`its "frameTags" are not an array`)
	}
	for i, text := range jsonsplit.Elements(tags) {
		if i == maxTags {
			return fmt.Errorf("it has more than %d tags", maxTags)
		}
		var t tag
		if err := json.Unmarshal([]byte(text), &t); err != nil {
			return fmt.Errorf("tag %d: %w", i, err)
		}
		animation, err := t.animate(s.Frames)
		if err != nil {
			return fmt.Errorf("tag %.64q: %w", t.Name, err)
		}
		s.tags, s.animations = append(s.tags, t.Name), append(s.animations, animation)
	}
	return nil
}

// animate plays a tag as Aseprite does: a ping-pong shows the frame at which it turns
// only once, and each of its ways counts as a repeat.
func (t tag) animate(frames []view.Cel) (*view.Animation, error) {
	if t.From < 0 || t.To < t.From || t.To >= len(frames) {
		return nil, fmt.Errorf(`it has frames %d to %d, but the file has only 0 to %d; export it without "Ignore Empty"`, t.From, t.To, len(frames)-1)
	}
	repeats, err := t.Repeat.Int64()
	if t.Repeat != "" && err != nil || repeats < 0 {
		return nil, fmt.Errorf("%.20q is no number of repeats", t.Repeat)
	}
	directions := []string{"forward", "reverse", "pingpong", "pingpong_reverse"}
	if t.Direction != "" && !slices.Contains(directions, t.Direction) {
		return nil, fmt.Errorf("the direction %.20q is unknown; %s", t.Direction, suggest.Hint(t.Direction, directions))
	}
	way := slices.Clone(frames[t.From : t.To+1])
	if strings.HasSuffix(t.Direction, "reverse") {
		slices.Reverse(way)
	}
	turns, ways := strings.HasPrefix(t.Direction, "pingpong") && len(way) > 1, repeats
	if turns && repeats == 0 {
		ways = 2
	}
	cels := slices.Clone(way)
	for ; ways > 1 && len(cels) <= view.MaxCels; ways-- {
		if turns {
			slices.Reverse(way)
			cels = cels[:len(cels)-1]
		}
		cels = append(cels, way...)
	}
	switch {
	case len(cels) > view.MaxCels:
		return nil, fmt.Errorf("it shows more than %d frames", view.MaxCels)
	case repeats > 0:
		return view.NewAnimation(cels...).Once(), nil
	case turns:
		cels = cels[:len(cels)-1] // the loop starts with that one
	}
	return view.NewAnimation(cels...), nil
}
