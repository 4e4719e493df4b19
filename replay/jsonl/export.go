package jsonl

import (
	"errors"
	"io"
	"slices"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// pieceSize is the most bytes of an asset or a snapshot in one row.
const pieceSize = 1 << 20

// Export hands each row of a replay to emit, with its tick if it is of one. If
// the replay is unfinished, it returns [replay.ErrIncomplete] after the last tick.
func Export(r *replay.Reader, types *Types, emit func(row []byte, tick *replay.Tick) error) (err error) {
	put := func(row Object, tick *replay.Tick) {
		var line []byte
		if err == nil {
			line, err = row.MarshalJSON()
		}
		if err == nil {
			err = emit(line, tick)
		}
	}
	for _, row := range startRows(r.Header) {
		put(row, nil)
	}
	var before []sim.Seat
	for err == nil {
		tick, failed := r.Next()
		if errors.Is(failed, io.EOF) {
			break
		}
		if failed != nil {
			return failed
		}
		put(types.format(tick, before), tick)
		before = seatsOf(before[:0], tick.Inputs)
	}
	if claims := r.Claims(); claims != nil {
		put(formatClaims(claims, r.Header), nil)
	}
	put(Object{{"type", typeEnd}}, nil)
	return err
}

func startRows(h *replay.Header) []Object {
	rows := []Object{formatHeader(h)}
	for _, asset := range h.Assets {
		rows = append(rows, pieces(Object{{"type", typeAsset}, {"name", asset.Name}}, asset.Data)...)
	}
	return append(rows, pieces(Object{{"type", typeSnapshot}}, h.Snapshot)...)
}

// pieces returns no rows for nil, and one for no bytes.
func pieces(head Object, data []byte) (rows []Object) {
	for at := 0; data != nil && at < max(len(data), 1); at += pieceSize {
		piece := data[at:min(at+pieceSize, len(data))]
		rows = append(rows, slices.Concat(head, Object{{"size", len(piece)}, {"zstd", chunk.Compress(nil, piece)}}))
	}
	return rows
}

// seatsOf appends each seat that has an input, once.
func seatsOf(seats []sim.Seat, inputs []sim.Input) []sim.Seat {
	for _, in := range inputs {
		if !slices.Contains(seats, in.Seat) {
			seats = append(seats, in.Seat)
		}
	}
	return seats
}
