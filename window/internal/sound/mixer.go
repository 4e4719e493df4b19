//go:build !js

// Package sound plays a view's sounds. It does not use Ebitengine's audio context,
// which ends the game on a machine that has no sound device.
package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"github.com/isotick/isotick/view"
)

const (
	// Rate is the frames a second. A frame is two samples of 16 bits, left first.
	Rate      = 48000
	frameSize = 4

	maxVoices   = 24
	loudness    = 0.5
	shortestGap = Rate * 30 / 1000 * frameSize // within which one file does not start twice
	maxSeconds  = 600
)

// A Mixer is the endless stream of all that is playing.
type Mixer struct {
	files fs.FS
	clips map[string][]byte // nil for one that cannot be played

	mutex  sync.Mutex
	voices []voice
}

type voice struct {
	file  string
	clip  []byte
	at    int
	gains [2]float64
}

// NewMixer returns a silent mixer for a view's files.
func NewMixer(files fs.FS) *Mixer { return &Mixer{files: files, clips: map[string][]byte{}} }

// Play starts a sound that comes from a place on the screen, whose edges are at -1 and 1.
// It reports a file that cannot be played only once.
func (m *Mixer) Play(sound view.Sound, from view.Point) (err error) {
	clip, known := m.clips[sound.File]
	if !known {
		if clip, err = m.decode(sound.File); err != nil {
			clip, err = nil, fmt.Errorf("the view's sound %q: %w", sound.File, err)
		}
		m.clips[sound.File] = clip
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(clip) == 0 || len(m.voices) >= maxVoices || slices.ContainsFunc(m.voices, func(v voice) bool { return v.file == sound.File && v.at < shortestGap }) {
		return err
	}
	gain := loudness * sound.Volume / max(1, from.X*from.X+from.Y*from.Y)
	right, left := math.Sincos((min(max(from.X/2, -1), 1) + 1) * math.Pi / 4)
	m.voices = append(m.voices, voice{file: sound.File, clip: clip, gains: [2]float64{gain * left, gain * right}})
	return nil
}

func (m *Mixer) decode(name string) ([]byte, error) {
	if m.files == nil {
		return nil, errors.New("the view has no files; set View.Files")
	}
	data, err := fs.ReadFile(m.files, name)
	if err != nil {
		return nil, err
	}
	var stream io.Reader
	switch file := bytes.NewReader(data); strings.ToLower(path.Ext(name)) {
	case ".wav":
		stream, err = wav.DecodeWithSampleRate(Rate, file)
	case ".ogg":
		stream, err = vorbis.DecodeWithSampleRate(Rate, file)
	case ".mp3":
		stream, err = mp3.DecodeWithSampleRate(Rate, file)
	default:
		err = errors.New("a window plays only .wav, .ogg and .mp3 files")
	}
	if err != nil {
		return nil, err
	}
	const limit = maxSeconds * Rate * frameSize
	clip, err := io.ReadAll(io.LimitReader(stream, limit+1))
	if err == nil && len(clip) > limit {
		err = fmt.Errorf("it is longer than %d seconds", maxSeconds)
	}
	return clip, err
}

// Read is safe to call while Play is.
func (m *Mixer) Read(out []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	out = out[:len(out)/frameSize*frameSize]
	for i := 0; i < len(out); i += 2 {
		sum := 0.0
		for j := range m.voices {
			if v := &m.voices[j]; v.at+i+2 <= len(v.clip) {
				sum += float64(int16(binary.LittleEndian.Uint16(v.clip[v.at+i:]))) * v.gains[i/2%2]
			}
		}
		binary.LittleEndian.PutUint16(out[i:], uint16(int16(min(max(sum, math.MinInt16), math.MaxInt16))))
	}
	for i := range m.voices {
		m.voices[i].at += len(out)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.at >= len(v.clip) })
	return len(out), nil
}
