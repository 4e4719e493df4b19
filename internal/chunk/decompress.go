package chunk

import (
	"bytes"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/isotick/isotick/internal/wire"
)

// window bounds the memory that a frame can ask of its reader.
const window = 8 << 20

// Decompress returns the size bytes that a frame should hold, never nil. It
// stops at that size, whatever the frame says of itself.
func Decompress(frame []byte, size int) ([]byte, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(frame),
		zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window), zstd.WithDecoderLowmem(true))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	data, err := io.ReadAll(io.LimitReader(decoder, int64(size)+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("it cannot be decompressed: %w", err)
	case len(data) != size:
		return nil, fmt.Errorf("it does not decompress to the %d bytes that it should", size)
	}
	return data, nil
}

// Compressed is a payload's last field: the size of some data, and then its frame.
func Compressed(c *wire.Codec, what string, data *[]byte, limit int) {
	size := len(*data)
	if wire.Number(c, what, &size, limit); !c.Reading {
		c.Out = Compress(c.Out, *data)
	} else if c.In.Err() == nil {
		var err error
		*data, err = Decompress(c.In.Rest(), size)
		c.In.Fail(err)
	}
}
