//go:build !js

package chunk

import (
	"sync"

	"github.com/klauspost/compress/zstd"
)

var compressor, fastCompressor = newCompressor(zstd.SpeedDefault), newCompressor(zstd.SpeedFastest)

func newCompressor(level zstd.EncoderLevel) func() *zstd.Encoder {
	return sync.OnceValue(func() *zstd.Encoder {
		encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window),
			zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true), zstd.WithLowerEncoderMem(true))
		if err != nil {
			panic(err) // the options are constants
		}
		return encoder
	})
}

// Compress appends data to out as one zstd frame.
func Compress(out, data []byte) []byte { return compressor().EncodeAll(data, out) }

// CompressFast is Compress for data that comes by the megabyte while a game runs.
func CompressFast(out, data []byte) []byte { return fastCompressor().EncodeAll(data, out) }
