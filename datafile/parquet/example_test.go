package parquet_test

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/datafile/parquet"
)

func Example() {
	var file bytes.Buffer
	w := parquet.NewWriter(&file, datafile.Provenance{Game: "forest"})
	err := errors.Join(w.Begin([]datafile.Column{{Name: "height", Type: datafile.Float}}), w.Write([]string{"1.5"}), w.Close())
	fmt.Printf("%.4s %v\n", file.Bytes(), err)
	// Output: PAR1 <nil>
}
