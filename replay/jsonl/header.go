package jsonl

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/internal/jsonrow"
	"github.com/isotick/isotick/sim"
)

const (
	// textFormat is the version of the rows.
	textFormat = 1
	// maxExact is the highest whole number that tools with floats keep.
	maxExact = 1 << 53
)

func formatHeader(h *replay.Header) Object {
	var seed any = h.Seed
	if h.Seed > maxExact {
		seed = strconv.FormatUint(h.Seed, 10)
	}
	commands, assets := []Object{}, []Object{}
	for _, c := range h.Commands {
		commands = append(commands, Object{{"kind", c.Kind}, {"layout", c.Layout}})
	}
	for _, asset := range h.Assets {
		assets = append(assets, Object{{"name", asset.Name}, {"sha256", hex.EncodeToString(asset.Digest[:])}})
	}
	header := Object{
		{"type", typeHeader}, {"format", textFormat},
		{"game", h.Game}, {"rules", h.Version.Rules}, {"engine", h.Version.Engine}, {"seed", seed},
		{"rate", Object{{"ticks", h.Rate.Ticks}, {"seconds", h.Rate.Seconds}}},
		{"options", h.Options}, {"names", append([]string{}, h.Names...)},
		{"input", h.Input}, {"commands", commands}, {"assets", assets},
		{"start", h.Start}, {"hash", h.Hash}, {"reported", h.Reported},
	}
	if from := h.From; from != nil {
		header = append(header, Member{"migrated_from", Object{{"rules", from.Version.Rules}, {"engine", from.Version.Engine}, {"hash", from.Hash}}})
	}
	if h.Parent != nil {
		header = append(header, Member{"branched_from", h.Parent})
	}
	var layouts []Object
	for _, l := range h.Layouts {
		layouts = append(layouts, Object{{"kind", l.Kind}, {"name", l.Name}, {"fields", l.Fields}})
	}
	if layouts != nil {
		header = append(header, Member{"layouts", layouts})
	}
	return header
}

func parseHeader(f *jsonrow.Fields) (*replay.Header, error) {
	f.Need("format", "game", "rules", "engine", "seed", "rate", "hash")
	if format := f.Number("format", math.MaxInt32); f.Err() == nil && format != textFormat {
		return nil, fmt.Errorf("it has format %d, but this build reads format %d; update isotick", format, textFormat)
	}
	h := &replay.Header{
		Game:    f.Text("game"),
		Version: parseVersion(f),
		Seed:    f.Number("seed", math.MaxUint64), Options: sim.Options{},
		Input: f.Text("input"),
		Start: sim.Tick(f.Number("start", math.MaxInt64)), Reported: f.Flag("reported"),
	}
	for _, name := range f.Elements("names") {
		h.Names = append(h.Names, f.TextOf("names", name))
	}
	f.Unmarshal("hash", &h.Hash)
	f.Object("rate", func(f *jsonrow.Fields) {
		f.Need("ticks", "seconds")
		h.Rate = sim.Rate{Ticks: uint32(f.Number("ticks", math.MaxInt32)), Seconds: uint32(f.Number("seconds", math.MaxInt32))}
	})
	parseOptions(f, h.Options)
	f.Each("commands", func(f *jsonrow.Fields) {
		h.Commands = append(h.Commands, replay.CommandLayout{Kind: f.Text("kind"), Layout: f.Text("layout")})
	})
	f.Each("assets", func(f *jsonrow.Fields) { h.Assets = append(h.Assets, parseAsset(f)) })
	f.Each("layouts", func(f *jsonrow.Fields) {
		h.Layouts = append(h.Layouts, replay.NamedLayout{Kind: f.Text("kind"), Name: f.Text("name"), Fields: f.Text("fields")})
	})
	if f.Has("migrated_from") {
		f.Object("migrated_from", func(f *jsonrow.Fields) {
			f.Need("rules", "engine", "hash")
			h.From = &replay.Origin{Version: parseVersion(f)}
			f.Unmarshal("hash", &h.From.Hash)
		})
	}
	if f.Has("branched_from") {
		f.Object("branched_from", func(f *jsonrow.Fields) {
			f.Need("tick", "hash", "seed")
			h.Parent = &replay.Parent{Tick: sim.Tick(f.Number("tick", math.MaxInt64)), Seed: f.Number("seed", math.MaxUint64), Options: sim.Options{}}
			f.Unmarshal("hash", &h.Parent.Hash)
			parseOptions(f, h.Parent.Options)
		})
	}
	return h, f.Finish()
}

func parseOptions(f *jsonrow.Fields, into sim.Options) {
	f.Object("options", func(f *jsonrow.Fields) {
		for _, name := range f.Left() {
			into[name], _ = f.Scalar(name)
		}
	})
}

func parseVersion(f *jsonrow.Fields) sim.Version {
	return sim.Version{Rules: int(f.Number("rules", math.MaxInt32)), Engine: int(f.Number("engine", math.MaxInt32))}
}

func parseAsset(f *jsonrow.Fields) replay.Asset {
	f.Need("name", "sha256")
	asset, text := replay.Asset{Name: f.Text("name")}, f.Text("sha256")
	digest, err := hex.DecodeString(text)
	if copy(asset.Digest[:], digest); err != nil || len(digest) != len(asset.Digest) {
		f.FailAt("sha256", fmt.Errorf("%.80q is not 64 hex digits", text))
	}
	return asset
}

// Statistics returns figures as an object of exact numbers.
func Statistics(figures []sim.Statistic) Object {
	object := Object{}
	for _, stat := range figures {
		object = append(object, Member{stat.Name, json.Number(stat.Value)})
	}
	return object
}

func formatClaims(c *replay.Claims, h *replay.Header) Object {
	return Object{
		{"type", typeClaim}, {"ticks", c.Ticks}, {"elapsed", json.Number(c.Time(h.Version, h.Rate).String())},
		{"rng_state", ecs.Hash(c.Random)}, {"stats", Statistics(c.Statistics)},
	}
}

// parseClaims puts statistics in the game's order, so that of the keys does not matter.
func (t *Types) parseClaims(f *jsonrow.Fields, version sim.Version) (*replay.Claims, error) {
	f.Need("ticks", "elapsed", "rng_state")
	c := &replay.Claims{Ticks: sim.Tick(f.Number("ticks", math.MaxInt64))}
	text, _ := f.Scalar("elapsed")
	elapsed, err := parseTime(text)
	f.FailAt("elapsed", err)
	c.SetTime(version, elapsed)
	f.Unmarshal("rng_state", (*ecs.Hash)(&c.Random))
	f.Object("stats", func(f *jsonrow.Fields) {
		for _, name := range f.Left() {
			text, _ := f.Scalar(name)
			value, err := canonicalNumber(text, slices.Contains(t.doubles, name))
			f.FailAt(fmt.Sprintf("%.64q", name), err)
			c.Statistics = append(c.Statistics, sim.Statistic{Name: name, Value: value})
		}
	})
	slices.SortStableFunc(c.Statistics, func(a, b sim.Statistic) int {
		return slices.Index(t.statistics, a.Name) - slices.Index(t.statistics, b.Name)
	})
	return c, f.Finish()
}

// canonicalNumber spells a number as a statistic does, so 12.0 is 12.
func canonicalNumber(text string, isDouble bool) (string, error) {
	if isDouble {
		n, err := double.Parse(text)
		return n.String(), err
	}
	if n, ok := plain.WholeNumber(text); ok && n.IsInt64() {
		return strconv.FormatInt(n.Int64(), 10), nil
	}
	n, err := fixed.Parse(text)
	return n.String(), err
}

// parseTime reads a number of seconds, which may be too large for a Num.
func parseTime(text string) (sim.Time, error) {
	seconds, err := fixed.Parse(text)
	if !errors.Is(err, strconv.ErrRange) {
		return sim.Time{}.Add(seconds), err
	}
	whole, decimals, _ := strings.Cut(text, ".")
	n, ok := plain.WholeNumber(whole)
	fraction, malformed := fixed.Parse("0." + decimals)
	if !ok || !n.IsInt64() || malformed != nil || strings.ContainsAny(decimals, "eE") {
		return sim.Time{}, fmt.Errorf("%.40q is not a time; write seconds as a plain decimal, such as 3155760000.5", text)
	}
	return sim.Time{Seconds: n.Int64()}.Add(fraction.MulInt(int64(n.Sign()))), nil
}
