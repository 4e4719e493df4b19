package view

import (
	"math"
	"slices"

	"github.com/isotick/isotick/internal/wire"
)

// The fields of a record, as bits of its mask. Each number has one after them.
const (
	recordName = 1 << iota // kind and key
	recordText
	recordCount
	recordFirstNumber
)

var recordCodec = codec[Record]{
	name: "records", limit: maxItems, compare: compareRecords,
	equal: func(a, b *Record) bool { return a.Text == b.Text && slices.Equal(a.Numbers, b.Numbers) },
	own: func(old, now *Record) Record {
		return Record{now.Kind, now.Key, now.Text, ownSlice(old.Numbers, now.Numbers)}
	},
	fields: (*coder).record,
}

func (r *Record) number(i int) int64 {
	if i < len(r.Numbers) {
		return r.Numbers[i]
	}
	return 0
}

func (c *coder) record(base, now *Record) {
	mask := bit(recordName, compareRecords(base, now) != 0) | bit(recordText, base.Text != now.Text) |
		bit(recordCount, len(base.Numbers) != len(now.Numbers))
	for i, n := range now.Numbers {
		mask |= bit(recordFirstNumber<<i, n != base.number(i))
	}
	mask = c.Uint("a record's fields", mask, recordFirstNumber<<maxNumbers-1)
	if mask&recordName != 0 {
		name := c.Uint("a key", uint64(now.Key)<<1|bit(1, now.Kind != base.Kind), math.MaxUint32<<1|1)
		if set(c, &now.Key, uint32(name>>1)); name&1 != 0 {
			c.text(&now.Kind)
		}
	}
	if mask&recordText != 0 {
		c.text(&now.Text)
	}
	count := len(now.Numbers)
	if mask&recordCount != 0 {
		wire.Number(&c.Codec, "numbers in a record", &count, maxNumbers)
	}
	if mask >= recordFirstNumber<<count {
		c.In.Failf("a record changes a number that it lacks")
	}
	if c.Reading {
		now.Numbers = slices.Grow([]int64(nil), count)[:count]
		copy(now.Numbers, base.Numbers)
	}
	for i, n := range now.Numbers {
		if mask&(recordFirstNumber<<i) != 0 {
			set(c, &now.Numbers[i], base.number(i)+c.int(n-base.number(i)))
		}
	}
}

// Readouts are matched by their place in the list.
var readoutCodec = codec[Readout]{
	name: "readouts", limit: maxNews,
	compare: func(_, _ *Readout) int { return 0 },
	equal:   func(a, b *Readout) bool { return *a == *b },
	own:     func(_, now *Readout) Readout { return *now },
	fields: func(c *coder, base, now *Readout) {
		if c.Flag(now.Label != base.Label) {
			c.text(&now.Label)
		}
		c.text(&now.Text)
	},
}
