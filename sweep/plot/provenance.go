package plot

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"slices"

	"github.com/isotick/isotick/datafile"
)

// WithProvenance returns a picture of this package's that says what made it, as JSON: in
// the metadata element of an SVG, or in a PNG's text chunk with the keyword "isotick".
func WithProvenance(picture []byte, provenance datafile.Provenance) []byte {
	text, _ := json.Marshal(provenance) // plain data always marshals, with <, > and & escaped
	if end := bytes.LastIndex(picture, []byte("</svg>")); end >= 0 && picture[0] == '<' {
		return slices.Concat(picture[:end], []byte("<metadata>"), text, []byte("</metadata>\n"), picture[end:])
	}
	const afterHeader = 33 // the signature and IHDR
	chunk := append([]byte("iTXtisotick\x00\x00\x00\x00\x00"), text...)
	size, sum := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4)), binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk))
	return slices.Concat(picture[:afterHeader], size, chunk, sum, picture[afterHeader:])
}
