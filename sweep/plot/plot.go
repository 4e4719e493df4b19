// Package plot draws the results of a sweep. It is apart from package sweep, because its
// fonts and its plotting library are heavy.
package plot

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/isotick/isotick/sweep"
)

// maxPanels is the most statistics that a plot can show legibly.
const maxPanels = 12

const (
	panelWidth, panelHeight = 330, 230 // in points
	boxPitch                = 46
	plotDPI                 = 144
)

var (
	boxFill  = color.RGBA{0xbf, 0xd9, 0xf2, 0xff}
	meanMark = color.RGBA{0xd9, 0x48, 0x0f, 0xff}
	gridLine = color.Gray{0xe4}
)

// Boxes draws a panel for each statistic, with a box for each setting, as SVG
// or else as PNG. With no names it takes the first that vary.
func Boxes(to io.Writer, svg bool, summaries []sweep.Summary, names []string) error {
	if len(names) == 0 {
		names = varying(summaries)
	}
	if names = names[:min(len(names), maxPanels)]; len(names) == 0 {
		return errors.New("there is nothing to plot, since every run failed")
	}
	width := vg.Length(max(panelWidth, boxPitch*len(summaries)+60))
	columns := min(len(names), max(1, int(3*panelWidth/width)), int(math.Ceil(math.Sqrt(float64(len(names))))))
	panels := make([][]*plot.Plot, (len(names)+columns-1)/columns)
	for row := range panels {
		panels[row] = make([]*plot.Plot, columns)
	}
	for i, name := range names {
		var err error
		if panels[i/columns][i%columns], err = panel(summaries, name); err != nil {
			return fmt.Errorf("plotting %s: %w", name, err)
		}
	}
	canvas := newCanvas(svg, width*vg.Length(columns), panelHeight*vg.Length(len(panels)))
	drawPanels(canvas, panels, 0)
	_, err := canvas.WriteTo(to)
	return err
}

func newCanvas(svg bool, width, height vg.Length) vg.CanvasWriterTo {
	if svg {
		return vgsvg.New(width, height)
	}
	return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(plotDPI))}
}

// drawPanels leaves some room at the bottom of the page, and returns the page.
func drawPanels(canvas vg.CanvasSizer, panels [][]*plot.Plot, room vg.Length) draw.Canvas {
	const pad = 12
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	tiles := draw.Tiles{Rows: len(panels), Cols: len(panels[0]), PadX: 2 * pad, PadY: pad, PadTop: pad, PadBottom: pad + room, PadLeft: pad, PadRight: pad}
	for row, places := range plot.Align(panels, tiles, page) {
		for column, place := range places {
			if p := panels[row][column]; p != nil {
				p.Draw(place)
			}
		}
	}
	return page
}

// varying returns the statistics that are not the same in every run, or the
// first one if none is.
func varying(summaries []sweep.Summary) (names []string) {
	first, fallback := map[string]float64{}, []string(nil)
	for _, summary := range summaries {
		for _, stat := range summary.Stats {
			if _, seen := first[stat.Name]; !seen {
				first[stat.Name], fallback = stat.Min, append(fallback, stat.Name)
			}
			if (stat.Min != first[stat.Name] || stat.Max != stat.Min) && !slices.Contains(names, stat.Name) {
				names = append(names, stat.Name)
			}
		}
	}
	if names == nil {
		return fallback[:min(len(fallback), 1)]
	}
	return names
}

func newPanel(title string) *plot.Plot {
	p, grid := plot.New(), plotter.NewGrid()
	p.Title.Text, grid.Vertical.Color, grid.Horizontal.Color = title, nil, gridLine
	p.Add(grid)
	p.Y.Tick.Marker = plot.TickerFunc(plainTicks)
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label} {
		style.Font.Variant = "Sans"
	}
	return p
}

func panel(summaries []sweep.Summary, name string) (*plot.Plot, error) {
	p, varied := newPanel(name), variedOptions(summaries)
	p.X.Label.Text = strings.Join(varied, " / ")
	var labels []string
	var means plotter.XYs
	for x, summary := range summaries {
		var values []string
		for _, option := range varied {
			values = append(values, fmt.Sprintf("%.20s", summary.Options[option]))
		}
		labels = append(labels, strings.Join(values, "\n"))
		i := slices.IndexFunc(summary.Stats, func(stat sweep.Spread) bool { return stat.Name == name })
		if i < 0 {
			continue
		}
		box, err := plotter.NewBoxPlot(boxPitch/2, float64(x), plotter.Values(summary.Stats[i].Values))
		if err != nil {
			return nil, err
		}
		box.FillColor, box.GlyphStyle.Radius = boxFill, 1.5
		p.Add(box)
		means = append(means, plotter.XY{X: float64(x), Y: summary.Stats[i].Mean})
	}
	marks, err := plotter.NewScatter(means)
	if err != nil {
		return nil, err
	}
	marks.GlyphStyle = draw.GlyphStyle{Color: meanMark, Radius: 2.5, Shape: draw.CircleGlyph{}}
	p.Add(marks)
	p.NominalX(labels...)
	p.X.Min, p.X.Max = -0.5, float64(len(summaries))-0.5
	return p, nil
}

func variedOptions(summaries []sweep.Summary) []string {
	first := summaries[0].Options
	return slices.DeleteFunc(slices.Sorted(maps.Keys(first)), func(name string) bool {
		return !slices.ContainsFunc(summaries, func(s sweep.Summary) bool { return s.Options[name] != first[name] })
	})
}

// plainTicks is the default with labels that tell ticks apart however small they are, and
// without the ".00" that it gives large numbers.
func plainTicks(low, high float64) []plot.Tick {
	ticks, size := plot.DefaultTicks{}.Ticks(low, high), max(math.Abs(low), math.Abs(high))
	format := byte('f')
	if size < 1e-4 || size >= 1e9 {
		format = 'g'
	}
	for i, tick := range ticks {
		// Rounding takes away what adding steps up has left, as in 0.30000000000000004.
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(tick.Value, 'e', 12, 64), 64)
		if math.Abs(rounded) < size*1e-12 {
			rounded = 0
		}
		if !tick.IsMinor() {
			ticks[i].Label = strconv.FormatFloat(rounded, format, -1, 64)
		}
	}
	return ticks
}
