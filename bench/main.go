// Command bench measures Isotick against its speed and memory targets. Each row
// is timed beside its baseline in one run, so the ratio holds on a noisy machine.
//
//	go run ./bench [-json] [-scale N] [-profile FILE] [PREFIX...]
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
)

// A row is one target.
type row struct {
	name  string
	limit float64 // the greatest ratio that meets it
	// measure does the work at some multiple of its usual size.
	measure func(scale int) (result, error)
}

type result struct {
	Name     string  `json:"name"`
	Ours     float64 `json:"ours_ns"`
	Baseline float64 `json:"baseline_ns"`
	Ratio    float64 `json:"ratio"`
	Limit    float64 `json:"limit"`
	Note     string  `json:"note,omitempty"`
}

func allRows() []row {
	return slices.Concat(queryRows, entityRows, stateRows, idleRows, recordRows, doubleRows, coreRows, gameRows, pathRows, navigationRows, physicsRows)
}

func main() {
	asJSON := flag.Bool("json", false, "print a JSON list")
	scale := flag.Int("scale", 1, "multiply the entities, cells or ticks of each row by `n`")
	profile := flag.String("profile", "", "write a CPU profile to `file`")
	flag.Parse()
	if err := run(flag.Args(), *asJSON, *scale, *profile); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(prefixes []string, asJSON bool, scale int, profile string) (err error) {
	rows, err := selectRows(prefixes)
	if err != nil {
		return err
	}
	if scale < 1 || scale > 100 {
		return fmt.Errorf("-scale %d is not from 1 to 100", scale)
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return errors.Join(err, file.Close())
		}
		defer func() { pprof.StopCPUProfile(); _ = file.Close() }()
	}
	if !asJSON {
		fmt.Printf("%-22s %10s %10s %8s %8s\n", "row", "ours", "baseline", "ratio", "at most")
	}
	results := []result{}
	for _, row := range rows {
		runtime.GC()
		r, err := row.measure(scale)
		if errors.As(err, new(skipped)) {
			fmt.Fprintf(os.Stderr, "%-22s skipped: %v\n", row.name, err)
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", row.name, err)
		}
		if r.Name, r.Limit = row.name, row.limit; r.Baseline > 0 {
			r.Ratio = r.Ours / r.Baseline
		}
		if results = append(results, r); !asJSON {
			fmt.Println(r)
		}
	}
	if asJSON {
		out := json.NewEncoder(os.Stdout)
		out.SetIndent("", "  ")
		return out.Encode(results)
	}
	return nil
}

// skipped is the error of a row that cannot run on this machine.
type skipped struct{ error }

func selectRows(prefixes []string) ([]row, error) {
	rows := allRows()
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(rows, func(r row) bool { return strings.HasPrefix(r.name, prefix) }) {
			return nil, fmt.Errorf("no row starts with %q; run without arguments to see them all", prefix)
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		return len(prefixes) > 0 && !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(r.name, prefix) })
	}), nil
}

func (r result) String() string {
	if r.Baseline == 0 { // its peer was not given
		return fmt.Sprintf("%-22s %10s %10s %8s %8.4g  %-5s  %s", r.Name, formatTime(r.Ours), "-", "-", r.Limit, "", r.Note)
	}
	verdict := "ok"
	if r.Ratio > r.Limit {
		verdict = "SHORT"
	}
	line := fmt.Sprintf("%-22s %10s %10s %8.3f %8.4g  %-5s  %s", r.Name, formatTime(r.Ours), formatTime(r.Baseline), r.Ratio, r.Limit, verdict, r.Note)
	return strings.TrimRight(line, " ")
}

func formatTime(ns float64) string {
	switch {
	case ns < 1e3:
		return fmt.Sprintf("%.2f ns", ns)
	case ns < 1e6:
		return fmt.Sprintf("%.2f µs", ns/1e3)
	}
	return fmt.Sprintf("%.2f ms", ns/1e6)
}
