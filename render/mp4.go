package render

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strconv"

	"github.com/isotick/isotick/internal/outfile"
)

type mp4Film struct {
	out        io.Writer
	draft      outfile.Scratch // ffmpeg must seek, so it cannot write to out itself
	ffmpeg     *exec.Cmd
	frames     io.WriteCloser
	complaints bytes.Buffer
	ended      bool
	err        error
}

// NewMP4 starts ffmpeg, to write H.264 video. Odd sides are padded by a pixel,
// as players need.
func NewMP4(ctx context.Context, out io.Writer, size image.Point, rate int) (Film, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, errors.New("MP4 needs the program ffmpeg, which is not on the PATH; install it, or name a .gif or .png file with --out")
	}
	draft, err := outfile.NewScratch()
	if err != nil {
		return nil, err
	}
	f := &mp4Film{out: out, draft: draft, ffmpeg: exec.CommandContext(ctx, program, "-loglevel", "error", "-y",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", strconv.Itoa(rate), "-i", "pipe:0",
		"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-colorspace", "bt709",
		"-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-pix_fmt", "yuv420p",
		"-movflags", "+faststart", "-f", "mp4", "file:"+draft.Name())}
	f.ffmpeg.Stderr = &f.complaints
	if f.frames, err = f.ffmpeg.StdinPipe(); err == nil {
		err = f.ffmpeg.Start()
	}
	if err != nil {
		f.draft.Discard()
		return nil, fmt.Errorf("ffmpeg: %w", err)
	}
	return f, nil
}

func (f *mp4Film) Add(picture *image.RGBA) error {
	_, err := f.frames.Write(picture.Pix)
	if err != nil && f.Close() != nil {
		return f.err // ffmpeg's own reason says more than a broken pipe
	}
	return err
}

func (f *mp4Film) Close() error {
	if f.ended {
		return f.err
	}
	f.ended = true
	defer f.draft.Discard()
	_ = f.frames.Close() // whatever went wrong shows in how ffmpeg ends
	if err := f.ffmpeg.Wait(); err != nil {
		f.err = fmt.Errorf("ffmpeg: %w: %.500s", err, bytes.TrimSpace(f.complaints.Bytes()))
	} else {
		_, f.err = io.Copy(f.out, f.draft)
	}
	return f.err
}
