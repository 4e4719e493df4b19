package jsonl

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/spool"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/replay"
)

// The most bytes that a replay's assets can have together, and its snapshot.
const maxAssetBytes, maxSnapshotBytes = 256 << 20, 512 << 20

// A pieceReader gathers the rows of assets and of the snapshot. It unpacks none
// until it has seen that all of them fit in a replay.
type pieceReader struct {
	header     *replay.Header
	pieces     spool.Sorter // by the index of their asset, or one past the last for the snapshot
	sizes      map[int]int  // by that index
	assetBytes int
}

func (p *pieceReader) add(r row, line int) error {
	f, whole := r.Fields, len(p.header.Assets)
	if r.typ == typeAsset {
		name := f.Text("name")
		if whole = slices.IndexFunc(p.header.Assets, func(a replay.Asset) bool { return a.Name == name }); whole < 0 {
			return fmt.Errorf("the header lists no asset %.64q", name)
		}
	}
	f.Need("size", "zstd")
	size, text := int(f.Number("size", pieceSize)), f.Text("zstd")
	frame, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		f.Expected("zstd", "a string of base64", text)
	}
	if p.sizes[whole] += size; r.typ == typeAsset {
		p.assetBytes += size
	}
	if p.assetBytes > maxAssetBytes || p.sizes[whole] > maxSnapshotBytes {
		f.Fail(fmt.Errorf("a replay's assets have at most %d MiB together, and its snapshot %d MiB", maxAssetBytes>>20, maxSnapshotBytes>>20))
	}
	if err := f.Finish(); err != nil {
		return err
	}
	var record wire.Encoder
	record.Count(line)
	record.Count(size)
	record.Bytes(frame)
	return p.pieces.Add(uint64(whole), record)
}

// unpack puts the pieces into the header. The name is for errors.
func (p *pieceReader) unpack(name string) error {
	cursor, err := p.pieces.Read()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for whole, ok := cursor.Peek(); ok; whole, ok = cursor.Peek() {
		record, err := cursor.Next()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		into := &p.header.Snapshot
		if int(whole) < len(p.header.Assets) {
			into = &p.header.Assets[whole].Data
		}
		d := wire.NewDecoder(record)
		line, size := d.Count("a line", math.MaxInt), d.Count("a size", pieceSize)
		piece, err := chunk.Decompress(d.Rest(), size)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
		if *into == nil {
			*into = make([]byte, 0, p.sizes[int(whole)])
		}
		*into = append(*into, piece...)
	}
	return nil
}
