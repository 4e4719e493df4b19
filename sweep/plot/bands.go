package plot

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/isotick/isotick/sweep"
)

const (
	bandPanelWidth = 400 // in points
	legendLine     = 14
	bandOpacity    = 0x38
)

// The first seven are those of Okabe and Ito, which colour-blind readers can tell apart.
var bandColors = []color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff}, {0x6a, 0x3d, 0x9a, 0xff},
	{0x8c, 0x56, 0x4b, 0xff}, {0x99, 0x99, 0x33, 0xff}, {0x88, 0x88, 0x88, 0xff}, {0xb2, 0x18, 0x2b, 0xff},
}

// Bands draws a panel for each statistic over time, as SVG or else as PNG. Each setting
// has a line at its median across the seeds, in a band from the 5th to the 95th
// percentile. It takes the first statistics that vary, or if none does, the first.
func Bands(to io.Writer, svg bool, bands []sweep.Band) error {
	var labels []string
	for _, band := range bands {
		if !slices.Contains(labels, band.Label) {
			labels = append(labels, band.Label)
		}
	}
	switch {
	case len(bands) == 0:
		return errors.New("there is nothing to plot, since every run failed or the game has no statistics")
	case len(labels) > len(bandColors):
		return fmt.Errorf("a plot over time has room for %d settings, not %d", len(bandColors), len(labels))
	}
	names := moving(bands)
	columns := min(len(names), 2+len(names)/7)
	panels := make([][]*plot.Plot, (len(names)+columns-1)/columns)
	for row := range panels {
		panels[row] = make([]*plot.Plot, columns)
	}
	for i, name := range names {
		var err error
		if panels[i/columns][i%columns], err = bandPanel(bands, name, labels); err != nil {
			return fmt.Errorf("plotting %s: %w", name, err)
		}
	}
	width := vg.Length(bandPanelWidth * columns)
	key := newKey(labels, width)
	canvas := newCanvas(svg, width, panelHeight*vg.Length(len(panels))+key.height())
	key.draw(drawPanels(canvas, panels, key.height()))
	_, err := canvas.WriteTo(to)
	return err
}

func moving(bands []sweep.Band) (names []string) {
	first := map[string]float64{}
	for _, band := range bands {
		if _, seen := first[band.Statistic]; !seen {
			first[band.Statistic] = band.Points[0].P5
		}
		differs := func(p sweep.Point) bool { return p.P5 != first[band.Statistic] || p.P95 != p.P5 }
		if !slices.Contains(names, band.Statistic) && slices.ContainsFunc(band.Points, differs) {
			names = append(names, band.Statistic)
		}
	}
	if names == nil {
		return []string{bands[0].Statistic}
	}
	return names[:min(len(names), maxPanels)]
}

func bandPanel(bands []sweep.Band, name string, labels []string) (*plot.Plot, error) {
	p := newPanel(name)
	p.X.Label.Text, p.X.Tick.Marker = "tick", plot.TickerFunc(plainTicks)
	var lines []plot.Plotter
	for _, band := range bands {
		if band.Statistic != name {
			continue
		}
		var median, outline plotter.XYs
		for _, point := range band.Points {
			median, outline = append(median, plotter.XY{X: point.Tick, Y: point.Median}), append(outline, plotter.XY{X: point.Tick, Y: point.P5})
		}
		for _, point := range slices.Backward(band.Points) {
			outline = append(outline, plotter.XY{X: point.Tick, Y: point.P95})
		}
		area, err := plotter.NewPolygon(outline)
		if err != nil {
			return nil, err
		}
		ink := bandColors[slices.Index(labels, band.Label)]
		area.Color, area.LineStyle.Color, area.Width = faint(ink), color.Transparent, 0
		p.Add(area)
		lines = append(lines, &plotter.Line{XYs: median, LineStyle: draw.LineStyle{Color: ink, Width: 1.3}})
	}
	p.Add(lines...)
	return p, nil
}

func faint(ink color.NRGBA) color.NRGBA {
	ink.A = bandOpacity
	return ink
}

// A key lies below the panels, where it covers no line.
type key struct {
	labels  []string
	style   draw.TextStyle
	pitch   vg.Length
	columns int
}

const swatch, keyMargin = 18, 16

func newKey(labels []string, width vg.Length) key {
	k := key{style: newPanel("").X.Tick.Label}
	k.style.XAlign, k.style.YAlign = draw.XLeft, draw.YCenter
	for _, label := range labels {
		if label != "" {
			k.labels = append(k.labels, fmt.Sprintf("%.70s", label))
			k.pitch = max(k.pitch, k.style.Width(k.labels[len(k.labels)-1]))
		}
	}
	k.pitch += swatch + keyMargin + 4
	k.columns = max(1, int((width-keyMargin)/k.pitch))
	return k
}

func (k key) height() vg.Length {
	return legendLine * vg.Length((len(k.labels)+k.columns-1)/k.columns+2)
}

func (k key) draw(c draw.Canvas) {
	for i, label := range k.labels {
		x, y := keyMargin+k.pitch*vg.Length(i%k.columns), k.height()-legendLine*(vg.Length(i/k.columns)+0.5)
		c.StrokeLine2(draw.LineStyle{Color: faint(bandColors[i]), Width: 9}, x, y, x+swatch, y)
		c.StrokeLine2(draw.LineStyle{Color: bandColors[i], Width: 1.3}, x, y, x+swatch, y)
		c.FillText(k.style, vg.Point{X: x + swatch + 4, Y: y}, label)
	}
	c.FillText(k.style, vg.Point{X: keyMargin, Y: 1.3 * legendLine}, "Lines are medians across seeds, and bands span the 5th to the 95th percentile.")
}
