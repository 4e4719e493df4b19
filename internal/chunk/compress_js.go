package chunk

import "encoding/binary"

// Compress appends data to out as one zstd frame of raw blocks (RFC 8878). It
// saves nothing, but spares every browser the download of an encoder.
func Compress(out, data []byte) []byte {
	const (
		// The magic number, no optional fields, and a window of one block.
		frameHeader = "\x28\xb5\x2f\xfd\x00\x38"
		blockSize   = 128 << 10
		lastBlock   = 1
	)
	out = append(out, frameHeader...)
	for last := false; !last; {
		size := min(len(data), blockSize)
		blockHeader := uint32(size) << 3
		if last = size == len(data); last {
			blockHeader |= lastBlock
		}
		out = binary.LittleEndian.AppendUint32(out, blockHeader)
		out, data = append(out[:len(out)-1], data[:size]...), data[size:] // the header has three bytes
	}
	return out
}

// CompressFast is Compress.
func CompressFast(out, data []byte) []byte { return Compress(out, data) }
