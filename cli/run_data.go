package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/guard"
)

const defaultInterval = " (default 1 for a model, and a second's worth for a game with players)"

// A componentTable is the file of one --table.
type componentTable struct {
	component string
	dataFile
}

func (r *run) addTable(text string) error {
	component, path, _ := strings.Cut(text, "=")
	if path == "" || strings.HasPrefix(path, "-") {
		return errors.New("write it as COMPONENT=FILE")
	}
	t := &componentTable{strings.TrimSpace(component), dataFile{kind: filekind.Table}}
	t.Name, t.MayReplace = path, r.flags.shell.mayReplace(t.kind)
	r.tables, r.flags.outputs = append(r.tables, t), append(r.flags.outputs, &t.Output)
	return nil
}

func (r *run) checkData(s *Shell) error {
	err := r.series.check(s)
	for _, t := range r.tables {
		err = cmp.Or(err, t.checkEnding("table"), t.check(s))
	}
	return err
}

// provenance describes a match that has not stepped yet.
func (r *run) provenance(m *isotick.Session) datafile.Provenance {
	p := datafile.ProvenanceOf(m)
	if r.ticks != noTick {
		p.Ticks = &r.ticks
	}
	if r.resume.path != "" {
		p.Inputs = append(p.Inputs, datafile.FileInput("save", r.resume.path))
	}
	if r.inputs != "" {
		p.Inputs = append(p.Inputs, datafile.FileInput("script", r.inputs))
	}
	return p
}

// openData adds the series and the tables to a match.
func (r *run) openData(o *outputs, m *isotick.Session) error {
	if r.series.Name == "" && r.tables == nil {
		return nil
	}
	provenance := r.provenance(m)
	add := func(out *dataFile, start func(datafile.Writer) (*datafile.Recorder, error)) error {
		file, err := o.keep(out.Create())
		if err != nil {
			return err
		}
		rows, err := start(out.writer(file, provenance))
		if err != nil {
			return err
		}
		m.Layers.Metadata = append(m.Layers.Metadata, rows.Record)
		o.finishers = append(o.finishers, func() error {
			// The rows before a statistic's panic are kept, but half a file is not.
			unread := rows.Close()
			if unread != nil && !errors.As(unread, new(*guard.Panic)) {
				return unread
			}
			if err := file.Commit(); err != nil {
				return join(unread, err)
			}
			return join(unread, out.writeProvenance(provenance))
		})
		return nil
	}
	for _, t := range r.tables {
		if err := add(&t.dataFile, func(to datafile.Writer) (*datafile.Recorder, error) {
			rows, err := datafile.NewTable(to, m.Sim, t.component, r.tableEvery)
			if err != nil {
				return nil, Usagef("--table: %w", err)
			}
			return rows, nil
		}); err != nil {
			return err
		}
	}
	if r.series.Name == "" {
		return nil
	}
	return add(&r.series, func(to datafile.Writer) (*datafile.Recorder, error) {
		return datafile.NewSeries(to, m.Sim, r.seriesEvery)
	})
}
