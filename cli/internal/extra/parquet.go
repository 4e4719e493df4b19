package extra

import (
	"io"

	"github.com/isotick/isotick/datafile"
)

// Parquet is nil unless the program imports cli/parquet.
var Parquet func(io.Writer, datafile.Provenance) datafile.Writer
