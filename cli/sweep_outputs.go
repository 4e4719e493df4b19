//go:build !js

package cli

import (
	"bytes"
	"cmp"
	"io"

	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/sweep"
)

func (w *sweeping) checkOutputs(s *Shell, plan *sweep.Plan) error {
	if err := s.byDefault(&w.out.Output, "sweep.csv"); err != nil {
		return err
	}
	if !endsIn(w.out.Name, ".csv", ".parquet", ".jsonl", ".ndjson") {
		return Usagef("--out %s must end in .csv, .parquet or .jsonl", w.out.Name)
	}
	return cmp.Or(
		w.series.checkEnding("series"), w.out.check(s), w.series.check(s),
		checkPlot("plot", w.plot.Name, plan, extra.MaxPlotSettings), checkPlot("series-plot", w.seriesPlot.Name, plan, extra.MaxBandSettings),
	)
}

func checkPlot(flag, name string, plan *sweep.Plan, room int) error {
	switch {
	case name == "":
	case extra.Plot == nil:
		return Usagef("--%s: %w", flag, missingImport("plot"))
	case !endsIn(name, ".svg", ".png"):
		return Usagef("--%s %s must end in .svg or .png", flag, name)
	case plan.Settings() > room:
		return Usagef("--%s: a plot has room for %d settings, not %d", flag, room, plan.Settings())
	}
	return nil
}

func (w *sweeping) writeData(runs *sweep.Sweep, p datafile.Provenance) error {
	if w.series.Name != "" {
		if err := w.series.Write(func(to io.Writer) error { return runs.WriteSeries(w.series.writer(to, p)) }); err != nil {
			return err
		}
	}
	write := func(to io.Writer) error { return runs.WriteRows(w.out.writer(to, p)) }
	if endsIn(w.out.Name, ".jsonl", ".ndjson") {
		write = runs.WriteJSONLines
	}
	if err := join(w.series.writeProvenance(p), w.out.Write(write)); err != nil {
		return err
	}
	return w.out.writeProvenance(p)
}

func (w *sweeping) drawPlots(runs *sweep.Sweep, report *sweepReport) error {
	return join(
		drawPlot(&w.plot, report.Provenance, func(to io.Writer, svg bool) error { return extra.Plot.Boxes(to, svg, report.Settings, w.stats) }),
		drawPlot(&w.seriesPlot, report.Provenance, func(to io.Writer, svg bool) error {
			bands, err := runs.Bands(w.stats...)
			if err != nil {
				return err
			}
			return extra.Plot.Bands(to, svg, bands)
		}),
	)
}

func drawPlot(out *outfile.Output, p datafile.Provenance, draw func(to io.Writer, svg bool) error) error {
	if out.Name == "" {
		return nil
	}
	return out.Write(func(to io.Writer) error {
		var picture bytes.Buffer
		if err := draw(&picture, endsIn(out.Name, ".svg")); err != nil {
			return err
		}
		_, err := to.Write(extra.Plot.WithProvenance(picture.Bytes(), p))
		return err
	})
}
