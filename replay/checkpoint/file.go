package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

const (
	kindHeader     = 'H'
	kindCheckpoint = 'C'
	kindEnd        = 'E'
)

// MaxInterval is the most ticks between two checkpoints.
const MaxInterval = 1 << 20

const (
	maxFigures = 1 << 16
	maxBytes   = 32 << 20 // of a header, or of a checkpoint after decompression
	maxTick    = 1 << 48
)

var format = chunk.Format{
	Name: "a file of checkpoints", Magic: "ISOK", Version: 1,
	Limits: map[byte]int{kindHeader: maxBytes, kindCheckpoint: maxBytes + 1<<20, kindEnd: 0},
}

// A Recorder writes a checkpoint at a run's first tick, at each multiple of an
// interval, and at its last.
type Recorder struct {
	collector *Collector
	chunks    *chunk.Writer
	interval  sim.Tick
}

// NewRecorder starts the file. Add Record to the runner's Metadata layers.
func NewRecorder(to io.Writer, s *sim.Simulation, interval sim.Tick) (*Recorder, error) {
	r := &Recorder{NewCollector(s), format.NewWriter(to), interval}
	if err := r.chunks.Write(kindHeader, wire.Encode(func(c *wire.Codec) { figures(c, new(Origin(s))) })); err != nil {
		return nil, err
	}
	return r, r.write()
}

// Record is the layer that takes each tick.
func (r *Recorder) Record(result *sim.TickResult) error {
	if err := r.collector.Count(result); err != nil || r.collector.sim.Tick()%r.interval != 0 {
		return err
	}
	return r.write()
}

func (r *Recorder) write() error {
	plain := wire.Encode(r.collector.Take().fields)
	if len(plain) > maxBytes {
		return fmt.Errorf("a checkpoint has %d bytes, over the limit of %d", len(plain), maxBytes)
	}
	return r.chunks.Write(kindCheckpoint, wire.Encode(func(c *wire.Codec) { chunk.Compressed(c, "its size", &plain, maxBytes) }))
}

// Close ends the file, but does not close it.
func (r *Recorder) Close() error {
	if s := r.collector.sim; s.Tick() > r.collector.from && s.State() != sim.Failed {
		if err := r.write(); err != nil {
			return err
		}
	}
	return r.chunks.Write(kindEnd, nil)
}

func (c *Checkpoint) fields(codec *wire.Codec) {
	wire.Number(codec, "its first tick", &c.From, maxTick)
	wire.Word(codec, &c.Hash)
	wire.Word(codec, &c.Random)
	figures(codec, &c.Parts)
	figures(codec, &c.Statistics)
	figures(codec, &c.Events)
	c.Draws.fields(codec)
	wire.Set(codec, &c.Tick, c.From+sim.Tick(len(c.Draws.Order)))
}

func (d *Draws) fields(c *wire.Codec) {
	wire.Number(c, "the draws", &d.Count, math.MaxUint64)
	wire.Number(c, "the draws", &d.Presentation, math.MaxUint64)
	wire.Word(c, &d.Results)
	wire.List(c, "the number of sites", &d.Sites, maxSites, func(site *Site) {
		c.Text(&site.Task)
		c.Text(&site.Kind)
		c.Text(&site.File)
		wire.Number(c, "a line", &site.Line, math.MaxInt32)
	})
	room := maxOrdered
	if len(d.Sites) == 0 {
		room = 0
	}
	wire.List(c, "the number of ticks", &d.Order, MaxInterval, func(tick *[]uint32) {
		wire.List(c, "the number of draws", tick, room, func(site *uint32) { wire.Number(c, "a site", site, uint32(len(d.Sites)-1)) })
		room -= len(*tick)
	})
}

func figures(c *wire.Codec, list *[]Figure) {
	wire.List(c, "the number of figures", list, maxFigures, func(f *Figure) {
		c.Text(&f.Name)
		c.Text(&f.Value)
	})
}

// A Reader reads checkpoints one at a time.
type Reader struct {
	Origin []Figure

	chunks *chunk.Reader
	last   *Checkpoint
}

// NewReader reads the start of a file.
func NewReader(from io.Reader) (*Reader, error) {
	chunks, err := format.NewReader(from)
	if err != nil {
		return nil, err
	}
	r := &Reader{chunks: chunks}
	err = chunks.Decode(kindHeader, func(c *wire.Codec) { figures(c, &r.Origin) })
	if errors.Is(err, chunk.ErrCut) {
		err = errors.New("it is cut short within its header")
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Next returns the next checkpoint. After the last the error is io.EOF, or
// replay.ErrIncomplete if the file was never finished.
func (r *Reader) Next() (*Checkpoint, error) {
	c, err := r.chunks.Next()
	switch {
	case errors.Is(err, chunk.ErrCut) && r.last != nil:
		return nil, fmt.Errorf("%w, at tick %d", err, r.last.Tick)
	case err != nil:
		return nil, err
	case c.Kind == kindEnd && r.last != nil:
		return nil, cmp.Or(r.chunks.ExpectEnd(), io.EOF)
	case c.Kind != kindCheckpoint:
		return nil, c.Damaged(fmt.Errorf("it has kind %c where a checkpoint belongs", c.Kind))
	}
	point, err := unpack(c.Payload)
	if err == nil && !point.follows(r.last) {
		err = fmt.Errorf("the checkpoint of ticks %d to %d is out of place", point.From, point.Tick)
	}
	if err != nil {
		return nil, c.Damaged(err)
	}
	r.last = point
	return point, nil
}

func (c *Checkpoint) follows(last *Checkpoint) bool {
	if last == nil {
		return c.From == c.Tick
	}
	return c.From == last.Tick && c.Tick > c.From
}

func unpack(payload []byte) (*Checkpoint, error) {
	var plain []byte
	if err := wire.Decode(payload, func(c *wire.Codec) { chunk.Compressed(c, "its size", &plain, maxBytes) }); err != nil {
		return nil, err
	}
	point := new(Checkpoint)
	return point, wire.Decode(plain, point.fields)
}
