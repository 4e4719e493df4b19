//go:build !js

package filekind

import (
	"bytes"
	"compress/gzip"
	"io"
)

// isProfile tells what runtime/pprof wrote from other gzip files, by its first
// field: the time at which it began, or a type of sample.
func isProfile(head []byte) bool {
	const timeField, sampleTypeField = "\x48", "\x0a\x04\x08"
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	start, _ := io.ReadAll(io.LimitReader(unpacked, 64)) // what is missing fails to match
	return bytes.HasPrefix(start, []byte(sampleTypeField)) ||
		bytes.HasPrefix(start, []byte(timeField)) && bytes.Contains(start, []byte(sampleTypeField))
}
