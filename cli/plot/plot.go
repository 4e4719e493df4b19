//go:build !js

package plot

import (
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/sweep/plot"
)

func init() {
	extra.Plot = &extra.Plotter{Boxes: plot.Boxes, Bands: plot.Bands, WithProvenance: plot.WithProvenance}
}
