package replay

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// format returns the oldest format that can hold the header, so that a copy of an old
// replay has the bytes that it had.
func (h *Header) format() uint32 {
	if len(h.Layouts) == 0 && h.From == nil && h.Parent == nil {
		return format.Oldest
	}
	return format.Version
}

// write puts out the header chunk, and the compressed ones that it announces.
func (h *Header) write(w *chunk.Writer) error {
	c := headerCodec{Codec: new(wire.Codec)}
	c.header(h, h.format())
	// One set of checks serves both ways, so nothing unreadable is written.
	if _, _, err := decodeHeader(c.Out, h.format()); err != nil {
		return fmt.Errorf("the header is not valid: %w", err)
	}
	err := w.Write(kindHeader, c.Out)
	for _, a := range c.attachments {
		err = w.Write(a.kind, chunk.Compress(nil, *a.data))
	}
	return err // the writer repeats its first
}

func readHeader(r *chunk.Reader) (*Header, error) {
	c, err := r.Expect(kindHeader)
	if err != nil {
		return nil, err
	}
	h, attachments, err := decodeHeader(c.Payload, r.Version)
	if err != nil {
		return nil, c.Damaged(err)
	}
	for _, a := range attachments {
		if c, err = r.Expect(a.kind); err != nil {
			return nil, err
		}
		if *a.data, err = chunk.Decompress(c.Payload, a.size); err != nil {
			return nil, c.Damaged(err)
		}
	}
	return h, nil
}

func decodeHeader(payload []byte, version uint32) (*Header, []attachment, error) {
	h, c := &Header{Options: sim.Options{}}, headerCodec{}
	err := wire.Decode(payload, func(fields *wire.Codec) {
		c.Codec = fields
		c.header(h, version)
	})
	return h, c.attachments, err
}

// An attachment is a compressed chunk that a header announces.
type attachment struct {
	kind byte
	size int
	data *[]byte
}

type headerCodec struct {
	*wire.Codec
	attachments []attachment
}

func (c *headerCodec) header(h *Header, version uint32) {
	nameField(c.Codec, "game", &h.Game, nil)
	c.version(&h.Version)
	wire.Word(c.Codec, &h.Seed)
	positive(c.Codec, "the rate's ticks", &h.Rate.Ticks)
	positive(c.Codec, "the rate's seconds", &h.Rate.Seconds)
	c.options(h.Options)
	wire.List(c.Codec, "the number of names", &h.Names, sim.MaxSeats, func(name *string) { c.limitedText("a player's name", name, maxNameBytes) })
	c.layout(&h.Input)
	kinds := map[string]bool{}
	wire.List(c.Codec, "the number of commands", &h.Commands, maxListed, func(command *CommandLayout) {
		nameField(c.Codec, "command", &command.Kind, kinds)
		c.layout(&command.Layout)
	})
	c.assets(&h.Assets)
	wire.Number(c.Codec, "the first tick", &h.Start, maxTick)
	wire.Word(c.Codec, &h.Hash)
	if c.Flag(h.Snapshot != nil) {
		c.attach(kindSnapshot, "the size of the snapshot", &h.Snapshot, maxSnapshot)
	} else if h.Start > 0 {
		c.In.Failf("it starts at tick %d without a snapshot", h.Start)
	}
	c.Bool(&h.Reported)
	if version == 1 {
		return
	}
	wire.List(c.Codec, "the number of layouts", &h.Layouts, maxLayouts, c.namedLayout)
	if c.Flag(h.From != nil) {
		wire.Set(c.Codec, &h.From, new(Origin))
		c.version(&h.From.Version)
		wire.Word(c.Codec, &h.From.Hash)
	}
	if h.Parent != nil || c.Reading && c.In.Len() > 0 {
		wire.Set(c.Codec, &h.Parent, &Parent{Options: sim.Options{}})
		wire.Number(c.Codec, "the tick of the branch", &h.Parent.Tick, h.Start)
		wire.Word(c.Codec, &h.Parent.Hash)
		wire.Word(c.Codec, &h.Parent.Seed)
		c.options(h.Parent.Options)
	}
}

func (c *headerCodec) version(v *sim.Version) {
	positive(c.Codec, "the rules version", &v.Rules)
	positive(c.Codec, "the engine revision", &v.Engine)
}

// attach announces a chunk by its size, and returns that.
func (c *headerCodec) attach(kind byte, what string, data *[]byte, limit int) int {
	size := len(*data)
	wire.Number(c.Codec, what, &size, limit)
	c.attachments = append(c.attachments, attachment{kind, size, data})
	return size
}

func positive[T int | uint32](c *wire.Codec, what string, n *T) {
	if wire.Number(c, what, n, math.MaxInt32); *n == 0 {
		c.In.Failf("%s is 0 or missing", what)
	}
}

func (c *headerCodec) limitedText(what string, text *string, limit int) {
	c.Text(text)
	c.In.Fail(checkText(what, *text, limit))
}

func (c *headerCodec) layout(layout *string) {
	c.Text(layout)
	_, err := fieldSizes(*layout)
	c.In.Fail(err)
}

func (c *headerCodec) namedLayout(l *NamedLayout) {
	nameField(c.Codec, "kind", &l.Kind, nil)
	nameField(c.Codec, "type", &l.Name, nil)
	c.Text(&l.Fields)
	_, err := plain.ParseLayout(l.Fields)
	c.In.Fail(err)
}

func (c *headerCodec) options(options sim.Options) {
	taken := map[string]bool{}
	wire.List(c.Codec, "the number of options", new(slices.Sorted(maps.Keys(options))), maxListed, func(name *string) {
		nameField(c.Codec, "option", name, taken)
		value := options[*name]
		if c.limitedText("the option "+*name, &value, maxOptionBytes); c.Reading {
			options[*name] = value
		}
	})
}

// assets makes room for all at once, since attachments point into them.
func (c *headerCodec) assets(assets *[]Asset) {
	count, names, total := len(*assets), map[string]bool{}, 0
	wire.Number(c.Codec, "the number of assets", &count, maxListed)
	wire.Set(c.Codec, assets, slices.Grow([]Asset(nil), count)[:count])
	for i := range count {
		asset := &(*assets)[i]
		if nameField(c.Codec, "asset", &asset.Name, names); c.Reading {
			copy(asset.Digest[:], c.In.Bytes(len(asset.Digest)))
		} else {
			c.Out.Bytes(asset.Digest[:])
		}
		if !c.Flag(asset.Data != nil) {
			continue
		}
		if total += c.attach(kindAsset, "the size of an asset", &asset.Data, maxCarriedBytes); total > maxCarriedBytes {
			c.In.Failf("its assets have over %d bytes together, which is the limit", maxCarriedBytes)
		}
	}
}

// nameField is a name that is not yet among the taken ones, if there are any. It takes it.
func nameField(c *wire.Codec, what string, name *string, taken map[string]bool) {
	c.Text(name)
	err := plain.CheckName(*name)
	if taken[*name] {
		err = errors.New("it is listed twice")
	} else if taken != nil {
		taken[*name] = true
	}
	if err != nil {
		c.In.Failf("%s %.64q: %w", what, *name, err)
	}
}

func checkText(what, text string, limit int) error {
	if len(text) > limit || !utf8.ValidString(text) {
		return fmt.Errorf("%s, %.40q, is not UTF-8 of at most %d bytes", what, text, limit)
	}
	return nil
}
