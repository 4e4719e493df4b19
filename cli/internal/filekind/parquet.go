package filekind

import (
	"bytes"
	"encoding/binary"
	"os"
)

const (
	parquetMagic = "PAR1"
	maxFooter    = 64 << 20
)

// ofParquet looks for what the provenance in a file's footer says that it holds.
func ofParquet(file *os.File) Kind {
	var end [8]byte // the footer's size, and the magic again
	info, err := file.Stat()
	if err != nil {
		return Other
	}
	if _, err := file.ReadAt(end[:], info.Size()-int64(len(end))); err != nil {
		return Other
	}
	footer := make([]byte, min(int64(binary.LittleEndian.Uint32(end[:])), maxFooter, info.Size()))
	if _, err := file.ReadAt(footer, info.Size()-int64(len(end)+len(footer))); err != nil {
		return Other
	}
	for _, kind := range []Kind{Series, Table, SweepRows, SweepSeries} {
		if bytes.Contains(footer, []byte(`{"isotick_provenance":1,"holds":"`+kind+`"`)) {
			return kind
		}
	}
	return Other
}
