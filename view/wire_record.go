package view

import (
	"math"
	"slices"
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
	write: (*writer).record,
	read:  (*reader).record,
}

func (r *Record) number(i int) int64 {
	if i < len(r.Numbers) {
		return r.Numbers[i]
	}
	return 0
}

func (w *writer) record(base, now *Record) {
	mask := bit(recordName, compareRecords(base, now) != 0) | bit(recordText, base.Text != now.Text) |
		bit(recordCount, len(base.Numbers) != len(now.Numbers))
	for i, n := range now.Numbers {
		mask |= bit(recordFirstNumber<<i, n != base.number(i))
	}
	w.uint(mask)
	if mask&recordName != 0 {
		w.uint(uint64(now.Key)<<1 | bit(1, now.Kind != base.Kind))
		if now.Kind != base.Kind {
			w.text(now.Kind)
		}
	}
	if mask&recordText != 0 {
		w.text(now.Text)
	}
	if mask&recordCount != 0 {
		w.count(len(now.Numbers))
	}
	for i, n := range now.Numbers {
		if n != base.number(i) {
			w.int(n - base.number(i))
		}
	}
}

func (r *reader) record(base *Record) Record {
	record := Record{Kind: base.Kind, Key: base.Key, Text: base.Text}
	mask := r.Uint("a record's fields", recordFirstNumber<<maxNumbers-1)
	if mask&recordName != 0 {
		name := r.Uint("a key", math.MaxUint32<<1|1)
		if record.Key = uint32(name >> 1); name&1 != 0 {
			record.Kind = r.text()
		}
	}
	if mask&recordText != 0 {
		record.Text = r.text()
	}
	count := len(base.Numbers)
	if mask&recordCount != 0 {
		count = int(r.Uint("numbers in a record", maxNumbers))
	}
	if mask >= recordFirstNumber<<count {
		r.Failf("a record changes a number that it lacks")
	}
	record.Numbers = slices.Grow(record.Numbers, count)
	for i := range count {
		record.Numbers = append(record.Numbers, base.number(i))
		if mask&(recordFirstNumber<<i) != 0 {
			record.Numbers[i] += r.int()
		}
	}
	return record
}

// Readouts are matched by their place in the list.
var readoutCodec = codec[Readout]{
	name: "readouts", limit: maxNews,
	compare: func(_, _ *Readout) int { return 0 },
	equal:   func(a, b *Readout) bool { return *a == *b },
	own:     func(_, now *Readout) Readout { return *now },
	write: func(w *writer, base, now *Readout) {
		w.uint(bit(1, now.Label != base.Label))
		if now.Label != base.Label {
			w.text(now.Label)
		}
		w.text(now.Text)
	},
	read: func(r *reader, base *Readout) Readout {
		label := base.Label
		if r.Uint("a readout's fields", 1) != 0 {
			label = r.text()
		}
		return Readout{label, r.text()}
	},
}
