package aseprite_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/view/aseprite"
)

// export has 12 frames of 100 ms, so that the hash's keys are not in alphabetical order.
// Frame n lies at x = 10n, and is trimmed from 16 by 16 pixels.
func export(hash bool, image, tags string) string {
	var frames []string
	for n := range 12 {
		start := fmt.Sprintf(`{"filename": "hero %d.aseprite",`, n)
		if hash {
			start = fmt.Sprintf(`"hero %d.aseprite": {`, n)
		}
		frames = append(frames, fmt.Sprintf(`%s "frame": {"x": %d, "y": 0, "w": 10, "h": 12}, "rotated": false, "trimmed": true,
			"spriteSourceSize": {"x": 1, "y": 4, "w": 10, "h": 12}, "sourceSize": {"w": 16, "h": 16}, "duration": 100}`, start, 10*n))
	}
	form := map[bool]string{true: "{%s}", false: "[%s]"}[hash]
	return fmt.Sprintf(`{"frames": `+form+`, "meta": {"image": %q, "scale": "1", "frameTags": [%s]}}`, strings.Join(frames, ","), image, tags)
}

func filesOf(text string) fstest.MapFS {
	return fstest.MapFS{"art/hero.json": {Data: []byte(text)}, "art/hero.png": {}}
}

func Example() {
	files := filesOf(export(true, "hero.png", `{"name": "run", "from": 2, "to": 5, "direction": "forward"}`))
	run := aseprite.MustRead(files, "art/hero.json").Animation("run")
	fmt.Println(run.Duration(), run.At(0).Image, run.At(150*time.Millisecond).Region)
	// Output: 400ms art/hero.png {30 0 10 12}
}

func TestTagsPlayInTheirDirections(t *testing.T) {
	for fields, want := range map[string][]int32{
		`"to": 11, "direction": "forward"`:                       {9, 10, 11, 9, 10, 11, 9, 10, 11},
		`"to": 11, "direction": "reverse"`:                       {11, 10, 9, 11, 10, 9, 11, 10, 9},
		`"to": 11, "direction": "pingpong"`:                      {9, 10, 11, 10, 9, 10, 11, 10, 9},
		`"to": 11, "direction": "pingpong_reverse"`:              {11, 10, 9, 10, 11, 10, 9, 10, 11},
		`"to": 11, "direction": "forward", "repeat": "2"`:        {9, 10, 11, 9, 10, 11, 11, 11, 11},
		`"to": 11, "direction": "pingpong", "repeat": "1"`:       {9, 10, 11, 11, 11, 11, 11, 11, 11},
		`"to": 11, "direction": "pingpong_reverse", "repeat": 3`: {11, 10, 9, 10, 11, 10, 9, 9, 9},
		`"to": 10, "direction": "pingpong"`:                      {9, 10, 9, 10, 9, 10, 9, 10, 9},
		`"to": 9, "direction": "pingpong", "color": "#000000ff"`: {9, 9, 9, 9, 9, 9, 9, 9, 9},
	} {
		for _, hash := range []bool{false, true} {
			sheet := aseprite.MustRead(filesOf(export(hash, "hero.png", `{"name": "a", "from": 9, `+fields+`}`)), "art/hero.json")
			var got []int32
			for i := range want {
				got = append(got, sheet.Animation("a").At(time.Duration(i)*100*time.Millisecond).Region.X/10)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s shows %v, want %v", fields, got, want)
			}
		}
	}
}

func TestFramesKeepTheirTrimAndFindTheirImage(t *testing.T) {
	want := view.Cel{Image: "art/hero.png", Region: view.Region{X: 110, Width: 10, Height: 12}, Duration: 100 * time.Millisecond,
		Size: view.XY(16, 16), Offset: view.XY(1, 4)}
	for _, image := range []string{"hero.png", "", `C:\Users\me\hero.png`, "/home/me/hero.png", "../art/hero.png"} {
		sheet, err := aseprite.Read(filesOf("\ufeff"+export(true, image, "")), "art/hero.json")
		if err != nil || sheet.Frames[11] != want {
			t.Errorf("with the image %q: %v, %v", image, sheet, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	good := export(false, "hero.png", `{"name": "run", "from": 0, "to": 3, "direction": "forward"}, {"name": "b"}, {"name": "b"}`)
	for _, c := range []struct{ old, now, tag, want string }{
		{"", "", "rnu", `art/hero.json has no tag "rnu"`},
		{"", "", "b", "several tags"},
		{"frameTags", "layers", "run", "--list-tags"},
		{`"to": 3`, `"to": 12`, "run", "only 0 to 11"},
		{"forward", "sideways", "run", `"sideways" is unknown`},
		{`"to": 3`, `"to": 3, "repeat": "99999999999"`, "run", "more than 4096 frames"},
		{`"rotated": false`, `"rotated": true`, "run", "frame 0: it is rotated"},
		{`"w": 10`, `"w": 0`, "run", "frame 0: 0 by 12"},
		{"hero.png", "villain.png", "run", `"art/villain.png" is not among`},
		{`"frames"`, `"cels"`, "run", `no "frames"`},
		{"{", "<", "run", "not the JSON"},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
					t.Errorf("got %q, want %q", got, c.want)
				}
			}()
			aseprite.MustRead(filesOf(strings.Replace(good, c.old, c.now, 1)), "art/hero.json").Animation(c.tag)
		}()
	}
}

func FuzzRead(f *testing.F) {
	f.Add(export(true, "hero.png", `{"name": "a", "from": 1, "to": 3, "direction": "pingpong", "repeat": "3"}`))
	f.Add(export(false, "", `{"name": "a"}`))
	f.Fuzz(func(t *testing.T, text string) {
		if sheet, err := aseprite.Read(filesOf(text), "art/hero.json"); err == nil && view.NewAnimation(sheet.Frames...).Duration() <= 0 {
			t.Error("the frames take no time")
		}
	})
}
