package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/isotick/isotick/replay/jsonl"
)

// schemaVersion rises when a field of a JSON report goes or changes its meaning.
const schemaVersion = 1

// conclude shows a command's result, and returns its status.
func (s *Shell) conclude(report Report, err error) Status {
	status := statusOf(err)
	failed := s.show(report, err)
	if err != nil && !wasTold(err) {
		s.Note("%v", err)
	}
	if failed != nil {
		s.Note("%v", failed)
		return Failed
	}
	return status
}

func (s *Shell) show(report Report, result error) (err error) {
	var text []byte
	if s.format == "json" || s.jsonOut.Name != "" {
		if text, err = reportJSON(report, result); err != nil {
			return err
		}
	}
	// The file comes first, since writing to a closed pipe ends the program.
	var unsaved error
	if s.jsonOut.Name != "" && !s.files.clashed {
		unsaved = s.jsonOut.Write(func(w io.Writer) error {
			_, err := w.Write(text)
			return err
		})
	}
	switch {
	case s.format == "json":
		_, err = s.stdout.Write(text)
	case report != nil:
		_, err = s.stdout.Write(printed(report))
	}
	return errors.Join(err, unsaved)
}

func reportJSON(report Report, result error) ([]byte, error) {
	ended := outcomeOf(result)
	if partial, ok := report.(interface{ isSample() bool }); ok && ended.Status == OK && partial.isSample() {
		ended.Status = sampled
	}
	text, err := json.Marshal(struct {
		SchemaVersion int `json:"schema_version"`
		outcome
	}{schemaVersion, ended})
	if report != nil {
		var own []byte
		if own, err = json.Marshal(report); err != nil {
			return nil, err
		}
		text = jsonl.Merge(text, own)
	}
	var indented bytes.Buffer
	err = errors.Join(err, json.Indent(&indented, text, "", "  "))
	return []byte(harmless(indented.String(), "\n") + "\n"), err
}

// A Page is where a report is printed. Nothing on it reaches the terminal as a
// control character.
type Page struct{ table *tabwriter.Writer }

func printed(report Report) (text []byte) {
	var padded bytes.Buffer
	page := &Page{tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)}
	report.Print(page)
	_ = page.table.Flush() // a buffer takes all
	for line := range bytes.Lines(padded.Bytes()) {
		text = append(append(text, bytes.TrimRight(line, " \n")...), '\n')
	}
	return text
}

// Row prints cells that line up with those of the rows around it.
func (p *Page) Row(cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = harmless(fmt.Sprint(cell), "")
	}
	fmt.Fprintln(p.table, strings.Join(texts, "\t"))
}

// Line prints one line, which also ends a table.
func (p *Page) Line(format string, args ...any) { p.Row(fmt.Sprintf(format, args...)) }

// harmless escapes all that could steer a terminal, but for the characters to
// keep. Its escapes are JSON's, so JSON stays JSON.
func harmless(text, keep string) string {
	var out strings.Builder
	for _, r := range text { // bytes that are not UTF-8 come as U+FFFD
		steers := unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		if steers && !strings.ContainsRune(keep, r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Plural returns "1 tick" or "2 ticks".
func Plural[T ~int | ~int64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
