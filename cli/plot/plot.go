//go:build !js

package plot

import (
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/sweep/plot"
)

func init() { extra.Plot = plot.Boxes }
