package replay

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// format returns the oldest format that can hold the header, so that a copy of an old
// replay has the bytes that it had.
func (h *Header) format() uint32 {
	if len(h.Layouts) == 0 && h.From == nil {
		return format.Oldest
	}
	return format.Version
}

// write puts out the header chunk, and the compressed ones that it announces.
func (h *Header) write(w *chunk.Writer) error {
	payload := h.encode()
	// One set of checks serves both ways, so nothing unreadable is written.
	if _, _, err := decodeHeader(payload, h.format()); err != nil {
		return fmt.Errorf("the header is not valid: %w", err)
	}
	err := w.Write(kindHeader, payload)
	for _, asset := range h.Assets {
		if asset.Data != nil {
			err = w.Write(kindAsset, chunk.Compress(nil, asset.Data))
		}
	}
	if h.Snapshot != nil {
		err = w.Write(kindSnapshot, chunk.Compress(nil, h.Snapshot))
	}
	return err // the writer repeats its first
}

func (h *Header) encode() []byte {
	var e wire.Encoder
	e.Text(h.Game)
	e.Count(h.Version.Rules)
	e.Count(h.Version.Engine)
	e.Uint64(h.Seed)
	e.Uint(uint64(h.Rate.Ticks))
	e.Uint(uint64(h.Rate.Seconds))
	e.Count(len(h.Options))
	for _, name := range slices.Sorted(maps.Keys(h.Options)) {
		e.Text(name)
		e.Text(h.Options[name])
	}
	e.Count(len(h.Names))
	for _, name := range h.Names {
		e.Text(name)
	}
	e.Text(h.Input)
	e.Count(len(h.Commands))
	for _, c := range h.Commands {
		e.Text(c.Kind)
		e.Text(c.Layout)
	}
	e.Count(len(h.Assets))
	for _, asset := range h.Assets {
		e.Text(asset.Name)
		e.Bytes(asset.Digest[:])
		announce(&e, asset.Data)
	}
	e.Uint(uint64(h.Start))
	e.Uint64(uint64(h.Hash))
	announce(&e, h.Snapshot)
	if e.Bool(h.Reported); h.format() == 1 {
		return e
	}
	e.Count(len(h.Layouts))
	for _, l := range h.Layouts {
		e.Text(l.Kind)
		e.Text(l.Name)
		e.Text(l.Fields)
	}
	if e.Bool(h.From != nil); h.From != nil {
		e.Count(h.From.Version.Rules)
		e.Count(h.From.Version.Engine)
		e.Uint64(uint64(h.From.Hash))
	}
	return e
}

func announce(e *wire.Encoder, data []byte) {
	if e.Bool(data != nil); data != nil {
		e.Count(len(data))
	}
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
		if *a.into, err = chunk.Decompress(c.Payload, a.size); err != nil {
			return nil, c.Damaged(err)
		}
	}
	return h, nil
}

// An attachment is a compressed chunk that a header announces.
type attachment struct {
	kind byte
	size int
	into *[]byte
}

type headerDecoder struct {
	*wire.Decoder
	attachments []attachment
}

func decodeHeader(payload []byte, version uint32) (*Header, []attachment, error) {
	d, h := &headerDecoder{Decoder: wire.NewDecoder(payload)}, &Header{}
	h.Game = decodeName(d.Decoder, "game", map[string]bool{})
	h.Version = d.version()
	h.Seed = d.Uint64()
	h.Rate = sim.Rate{Ticks: uint32(d.positive("the rate's ticks")), Seconds: uint32(d.positive("the rate's seconds"))}
	h.Options = d.options()
	h.Names = wire.List(d.Decoder, "names", sim.MaxSeats, func() string { return d.limitedText("a player's name", maxNameBytes) })
	h.Input = d.layout()
	kinds := map[string]bool{}
	h.Commands = wire.List(d.Decoder, "commands", maxListed, func() CommandLayout {
		return CommandLayout{decodeName(d.Decoder, "command", kinds), d.layout()}
	})
	h.Assets = d.assets()
	h.Start = sim.Tick(d.Uint("the first tick", maxTick))
	h.Hash = ecs.Hash(d.Uint64())
	if d.Bool() {
		d.attach(kindSnapshot, d.Count("the size of the snapshot", maxSnapshot), &h.Snapshot)
	} else if h.Start > 0 {
		d.Failf("it starts at tick %d without a snapshot", h.Start)
	}
	if h.Reported = d.Bool(); version > 1 {
		if h.Layouts = wire.List(d.Decoder, "layouts", maxLayouts, d.namedLayout); d.Bool() {
			h.From = &Origin{d.version(), ecs.Hash(d.Uint64())}
		}
	}
	return h, d.attachments, d.Finish()
}

func (d *headerDecoder) version() sim.Version {
	return sim.Version{Rules: d.positive("the rules version"), Engine: d.positive("the engine revision")}
}

func (d *headerDecoder) attach(kind byte, size int, into *[]byte) {
	d.attachments = append(d.attachments, attachment{kind, size, into})
}

func (d *headerDecoder) positive(what string) int {
	n := d.Count(what, math.MaxInt32)
	if n == 0 {
		d.Failf("%s is 0 or missing", what)
	}
	return n
}

func (d *headerDecoder) limitedText(what string, limit int) string {
	text := d.Text()
	d.Fail(checkText(what, text, limit))
	return text
}

func (d *headerDecoder) layout() string {
	layout := d.Text()
	_, err := fieldSizes(layout)
	d.Fail(err)
	return layout
}

func (d *headerDecoder) namedLayout() NamedLayout {
	l := NamedLayout{decodeName(d.Decoder, "kind", map[string]bool{}), decodeName(d.Decoder, "type", map[string]bool{}), d.Text()}
	_, err := plain.ParseLayout(l.Fields)
	d.Fail(err)
	return l
}

func (d *headerDecoder) options() sim.Options {
	options, names := sim.Options{}, map[string]bool{}
	for range d.Count("the number of options", maxListed) {
		name := decodeName(d.Decoder, "option", names)
		options[name] = d.limitedText("the option "+name, maxOptionBytes)
	}
	return options
}

func (d *headerDecoder) assets() []Asset {
	count := d.Count("the number of assets", maxListed)
	assets := slices.Grow([]Asset(nil), count)[:count]
	names, total := map[string]bool{}, 0
	for i := range assets {
		assets[i].Name = decodeName(d.Decoder, "asset", names)
		copy(assets[i].Digest[:], d.Bytes(len(assets[i].Digest)))
		if !d.Bool() {
			continue
		}
		size := d.Count("the size of an asset", maxCarriedBytes)
		if total += size; total > maxCarriedBytes {
			d.Failf("its assets have over %d bytes together, which is the limit", maxCarriedBytes)
		}
		d.attach(kindAsset, size, &assets[i].Data)
	}
	return assets
}

// decodeName reads a name that is not yet taken, and takes it.
func decodeName(d *wire.Decoder, what string, taken map[string]bool) string {
	name := d.Text()
	err := plain.CheckName(name)
	if taken[name] {
		err = errors.New("it is listed twice")
	}
	if taken[name] = true; err != nil {
		d.Failf("%s %.64q: %w", what, name, err)
	}
	return name
}

func checkText(what, text string, limit int) error {
	if len(text) > limit || !utf8.ValidString(text) {
		return fmt.Errorf("%s, %.40q, is not UTF-8 of at most %d bytes", what, text, limit)
	}
	return nil
}
