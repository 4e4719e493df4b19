package plot_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/sweep"
	"github.com/isotick/isotick/sweep/plot"
)

var game = &isotick.Game{Rules: &sim.Rules{
	Name: "seeded", Options: []sim.AnyOption{sim.TextOption("sign", "", "")},
	Setup: func(s *sim.Simulation, c sim.Config) error {
		sim.RegisterStatistic(s, "times", "", func() int64 { return int64(c.Seed) })
		return nil
	},
}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPlotsAreWellFormedWhateverTheLabels(t *testing.T) {
	for _, seeds := range [][]uint64{{1}, {1, 2, 3, 4, 5, 6, 7, 8, 9}} {
		s, err := sweep.Run(t.Context(), game, sweep.Plan{ShareProcess: true, Ticks: 1, Seeds: seeds, Axes: []sweep.Axis{{Name: "sign", Values: []string{"<script>", "&"}}}})
		must(t, err)
		var svg, picture bytes.Buffer
		must(t, errors.Join(plot.Boxes(&svg, true, s.Summarise(), nil), plot.Boxes(&picture, false, s.Summarise(), []string{"times", "ticks", "times"})))
		_, err = png.Decode(&picture)
		must(t, err)
		var texts []string
		for decoder := xml.NewDecoder(&svg); err == nil; {
			var token xml.Token
			if token, err = decoder.Token(); err == nil {
				if text, ok := token.(xml.CharData); ok {
					texts = append(texts, string(text))
				}
			}
		}
		if all := strings.Join(texts, "|"); !errors.Is(err, io.EOF) || !strings.Contains(all, "|<script>|") || !strings.Contains(all, "|times|") {
			t.Errorf("the SVG has the texts %q, and ends with %v", all, err)
		}
	}
}
