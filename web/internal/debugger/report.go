//go:build !js

package debugger

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/lines"
)

const (
	maxReportBytes = 1 << 20
	makeReport     = "make one with: doctor FILE --format json > REPORT.json"
)

// ReadReport reads what the doctor wrote as JSON. It must name a tick.
func ReadReport(name string, from io.Reader) (*doctor.Fields, error) {
	var text []byte
	for reader := lines.NewReader(name, "a doctor's report", from, maxReportBytes); ; {
		line, err := reader.Next()
		switch text = append(append(text, line...), '\n'); {
		case err != nil:
			return nil, err
		case len(text) > maxReportBytes:
			return nil, fmt.Errorf("%s: it has over %d bytes, so it is no doctor's report; %s", name, maxReportBytes, makeReport)
		case line == "":
			return parseReport(name, text)
		}
	}
}

func parseReport(name string, text []byte) (*doctor.Fields, error) {
	report := new(doctor.Fields)
	switch err := json.Unmarshal(text, report); {
	case err != nil:
		return nil, fmt.Errorf("%s: it is no doctor's report (%w); %s", name, err, makeReport)
	case report.Game == "" || report.Differences == nil:
		return nil, fmt.Errorf("%s: it is JSON, but no doctor's report; %s", name, makeReport)
	case report.Tick == nil:
		return nil, fmt.Errorf("%s: the doctor found no tick at which runs part, so there is none to open; leave out --report", name)
	}
	return report, nil
}

// Covers says why a report cannot be about the history, if it cannot.
func (h *History) Covers(report *doctor.Fields) error {
	switch start, length := h.header.Start, h.progress().Length; {
	case report.Game != h.header.Game:
		return fmt.Errorf("it is about %.64q, but the replay is of %s", report.Game, h.header.Game)
	case *report.Tick < start || *report.Tick > length:
		return fmt.Errorf("it is about tick %d, but the replay goes from tick %d to %d", *report.Tick, start, length)
	}
	return nil
}
