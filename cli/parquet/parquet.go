//go:build !js

package parquet

import (
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/datafile/parquet"
)

func init() { extra.Parquet = parquet.NewWriter }
