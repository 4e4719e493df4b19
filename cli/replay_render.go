//go:build !js

package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func renderCommand() Command {
	return Command{
		Name: "replay render", Args: "FILE", Task: &rendering{},
		Summary: "Draw a replay as a picture or a video",
		Help: `The name after --out picks the format: .png, .gif or .mp4, which needs ffmpeg.
Without --out it writes an MP4 beside the replay, or with --tick a PNG. No
display is needed.`,
		Examples: []string{"match.isr", "match.isr --tick 600", "match.isr --out lapse.gif --speed 60 --size 640"},
	}
}

const (
	defaultFrameRate, maxFrameRate = 30, 240
	slowest, fastest               = 0.01, 100_000
)

type rendering struct {
	framing        framing
	out            outfile.Output
	tick, from, to sim.Tick
	speed          float64
	frameRate      int
}

func (r *rendering) Flags(f *Flags) {
	f.output(&r.out, "out", "write to `FILE`, which ends in .png, .gif or .mp4", filekind.Picture, filekind.Video)
	f.tick(&r.tick, "tick", "draw only the state at tick `N` (default for a PNG: the end)")
	f.tick(&r.from, "from", "start at tick `N`")
	f.tick(&r.to, "to", "end at tick `N`, or with the replay")
	r.speed, r.frameRate = 1, defaultFrameRate
	f.add("speed", "1", "play `X` times as fast as real time", func(text string) (err error) {
		if r.speed, err = strconv.ParseFloat(text, 64); err != nil || !(r.speed >= slowest && r.speed <= fastest) {
			return fmt.Errorf("it is not a number from %v to %v", slowest, fastest)
		}
		return nil
	})
	Number(f, &r.frameRate, "fps", 1, maxFrameRate, "draw `N` frames for each second of video")
	r.framing.flags(f)
}

type renderReport struct {
	Out    string   `json:"out"`
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Frames int      `json:"frames"`
	FPS    int      `json:"fps"`
	From   sim.Tick `json:"from"`
	To     sim.Tick `json:"to"`
	Hash   ecs.Hash `json:"hash"`
}

func (r *renderReport) Print(p *Page) {
	if r.Frames == 1 {
		p.Line("Wrote %s: tick %d, %d × %d.", r.Out, r.To, r.Width, r.Height)
		return
	}
	p.Line("Wrote %s: ticks %d to %d, %d × %d, %d frames in %.1f s.", r.Out, r.From, r.To, r.Width, r.Height,
		r.Frames, float64(r.Frames)/float64(r.FPS))
}

func (r *rendering) Run(s *Shell, args []string) (Report, error) {
	if err := r.settle(s, args[0]); err != nil {
		return nil, err
	}
	p, err := s.startReplay(args[0])
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer p.close()
	st, err := r.framing.studio(p)
	if err != nil {
		return nil, inFile(p.path, err)
	}
	report := &renderReport{Width: st.Size.X, Height: st.Size.Y, FPS: r.frameRate}
	var cutShort error // what there is of an unfinished replay is still drawn
	err = r.out.Write(func(file io.Writer) error {
		out := bufio.NewWriter(file)
		film, err := r.newFilm(s, out, st)
		if err != nil {
			return err
		}
		if err = inFile(p.path, r.shoot(p, st, film, report)); errors.Is(err, replay.ErrIncomplete) {
			cutShort, err = err, nil
		}
		return cmp.Or(s.Interrupted(), err, film.Close(), out.Flush())
	})
	if err != nil {
		return nil, err
	}
	report.Out = r.out.Name
	return report, cutShort
}

func (r *rendering) format() string { return strings.ToLower(filepath.Ext(r.out.Name)) }

// settle names the output, and refuses flags that contradict each other.
func (r *rendering) settle(s *Shell, replayPath string) error {
	ending := ".png"
	if r.tick == noTick {
		ending = ".mp4"
	}
	if err := s.byDefault(&r.out, strings.TrimSuffix(replayPath, ".isr")+ending); err != nil {
		return err
	}
	switch format, ranged := r.format(), r.from != noTick || r.to != noTick; {
	case format != ".png" && format != ".gif" && format != ".mp4":
		return Usagef("%s does not end in .png, .gif or .mp4", r.out.Name)
	case ranged && (r.tick != noTick || format == ".png"):
		return Usagef("--from and --to are for a video; choose one picture with --tick alone")
	case r.from != noTick && r.from > r.to:
		return Usagef("--from %d is after --to %d", r.from, r.to)
	case format == ".gif" && r.frameRate > render.MaxGIFRate:
		return Usagef("a GIF plays at most %d frames a second; lower --fps, or write an MP4", render.MaxGIFRate)
	}
	return nil
}

func (r *rendering) newFilm(s *Shell, out io.Writer, st *render.Studio) (render.Film, error) {
	switch r.format() {
	case ".png":
		return render.NewPNG(out), nil
	case ".gif":
		return render.NewGIF(out, r.frameRate), nil
	}
	return render.NewMP4(s.Context, out, st.Size, r.frameRate)
}

// take returns the ticks to draw. A flag that was not given means the end.
func (r *rendering) take(h *replay.Header) render.Take {
	take := render.Take{From: r.from, To: r.to}
	take.TicksPerFrame = r.speed * float64(h.Rate.Ticks) / float64(h.Rate.Seconds) / float64(r.frameRate)
	if r.tick != noTick || r.format() == ".png" {
		take.From, take.To = r.tick, r.tick
	} else if r.from == noTick {
		take.From = min(h.Start, r.to)
	}
	return take
}

func (r *rendering) shoot(p *playback, st *render.Studio, film render.Film, report *renderReport) error {
	take, simulation := r.take(p.Header), p.player.Sim
	p.showProgress(take.To)
	p.player.Layers.Metadata = []sim.Layer{func(*sim.TickResult) error {
		p.progress(simulation.Tick())
		return p.shell.Interrupted()
	}}
	frames, err := st.Shoot(p.player, take, film)
	report.Frames = frames
	if simulation.State() != sim.Failed {
		report.From, report.To, report.Hash = min(take.From, simulation.Tick()), simulation.Tick(), simulation.Hash()
	}
	return err
}
