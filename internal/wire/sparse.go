package wire

import "bytes"

// shortestGap is the fewest zeros that are worth leaving out.
const shortestGap = 3

// Sparse appends bytes without their runs of zeros. After the length come pairs of
// counts, each followed by data: the zeros to skip, and the bytes that come next.
func (e *Encoder) Sparse(data []byte) {
	e.Count(len(data))
	for len(data) > 0 {
		rest := bytes.TrimLeft(data, "\x00")
		kept := bytes.Index(rest, make([]byte, shortestGap))
		if kept < 0 {
			kept = len(rest)
		}
		e.Count(len(data) - len(rest))
		e.Count(kept)
		e.Bytes(rest[:kept])
		data = rest[kept:]
	}
}

// Sparse reads what [Encoder.Sparse] wrote, into a new slice of at most limit bytes.
func (d *Decoder) Sparse(limit int) []byte {
	data := make([]byte, d.Count("a length", limit))
	for rest := data; len(rest) > 0 && d.err == nil; {
		zeros := d.Count("a run of zeros", len(rest))
		kept := d.Count("a run of bytes", len(rest)-zeros)
		if zeros+kept == 0 {
			d.Failf("a run is empty")
		}
		copy(rest[zeros:], d.Bytes(kept))
		rest = rest[zeros+kept:]
	}
	return data
}
