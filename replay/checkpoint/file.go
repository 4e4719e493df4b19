package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/isotick/isotick/ecs"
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
	var e wire.Encoder
	encodeFigures(&e, Origin(s))
	if err := r.chunks.Write(kindHeader, e); err != nil {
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
	plain := r.collector.Take().encode()
	if len(plain) > maxBytes {
		return fmt.Errorf("a checkpoint has %d bytes, over the limit of %d", len(plain), maxBytes)
	}
	var e wire.Encoder
	e.Count(len(plain))
	return r.chunks.Write(kindCheckpoint, chunk.Compress(e, plain))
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

func (c *Checkpoint) encode() []byte {
	var e wire.Encoder
	e.Uint(uint64(c.From))
	e.Uint64(uint64(c.Hash))
	e.Uint64(c.Random)
	encodeFigures(&e, c.Parts)
	encodeFigures(&e, c.Statistics)
	encodeFigures(&e, c.Events)
	e.Uint(c.Draws.Count)
	e.Uint(c.Draws.Presentation)
	e.Uint64(c.Draws.Results)
	e.Count(len(c.Draws.Sites))
	for _, site := range c.Draws.Sites {
		e.Text(site.Task)
		e.Text(site.Kind)
		e.Text(site.File)
		e.Count(site.Line)
	}
	e.Count(len(c.Draws.Order))
	for _, tick := range c.Draws.Order {
		e.Count(len(tick))
		for _, place := range tick {
			e.Uint(uint64(place))
		}
	}
	return e
}

func encodeFigures(e *wire.Encoder, figures []Figure) {
	e.Count(len(figures))
	for _, f := range figures {
		e.Text(f.Name)
		e.Text(f.Value)
	}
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
	c, err := chunks.Expect(kindHeader)
	if errors.Is(err, chunk.ErrCut) {
		err = errors.New("it is cut short within its header")
	}
	if err != nil {
		return nil, err
	}
	d := wire.NewDecoder(c.Payload)
	r := &Reader{Origin: decodeFigures(d), chunks: chunks}
	if err := d.Finish(); err != nil {
		return nil, c.Damaged(err)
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
	d := wire.NewDecoder(payload)
	size := d.Count("its size", maxBytes)
	if d.Err() != nil {
		return nil, d.Err()
	}
	plain, err := chunk.Decompress(d.Rest(), size)
	if err != nil {
		return nil, err
	}
	return decode(plain)
}

func decode(plain []byte) (*Checkpoint, error) {
	d := wire.NewDecoder(plain)
	c := &Checkpoint{
		From: sim.Tick(d.Uint("its first tick", maxTick)), Hash: ecs.Hash(d.Uint64()), Random: d.Uint64(),
		Parts: decodeFigures(d), Statistics: decodeFigures(d), Events: decodeFigures(d), Draws: decodeDraws(d),
	}
	c.Tick = c.From + sim.Tick(len(c.Draws.Order))
	return c, d.Finish()
}

func decodeFigures(d *wire.Decoder) []Figure {
	return wire.List(d, "figures", maxFigures, func() Figure { return Figure{d.Text(), d.Text()} })
}

func decodeDraws(d *wire.Decoder) Draws {
	draws := Draws{Count: d.Uint("the draws", math.MaxUint64), Presentation: d.Uint("the draws", math.MaxUint64), Results: d.Uint64()}
	draws.Sites = wire.List(d, "sites", maxSites, func() Site {
		return Site{d.Text(), d.Text(), d.Text(), d.Count("a line", math.MaxInt32)}
	})
	room := maxOrdered
	if len(draws.Sites) == 0 {
		room = 0
	}
	draws.Order = wire.List(d, "ticks", MaxInterval, func() []uint32 {
		tick := wire.List(d, "draws", room, func() uint32 { return uint32(d.Count("a site", len(draws.Sites)-1)) })
		room -= len(tick)
		return tick
	})
	return draws
}
