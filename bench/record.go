package main

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
)

var recordRows = []row{{"record/epidemic", 1.15, recordedRun}}

// recordedRun times the whole command that runs the epidemic, with a recording and without.
func recordedRun(scale int) (_ result, err error) {
	const runs = 15
	scratch, err := os.MkdirTemp("", "isotick-bench")
	if err != nil {
		return result{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	program := filepath.Join(scratch, "epidemic.exe")
	if _, err := output("", nil, "go", "build", "-o", program, "github.com/isotick/isotick/examples/epidemic"); err != nil {
		return result{}, skipped{err}
	}
	timeRun := func(flags ...string) float64 {
		return nanoseconds(func() {
			_, failed := output(scratch, nil, program, append([]string{"run", "--set", "people=" + strconv.Itoa(100_000*scale)}, flags...)...)
			err = errors.Join(err, failed)
		})
	}
	var recorded, plain []float64
	for len(plain) < runs && err == nil {
		recorded, plain = append(recorded, timeRun("--record", "run.isr")), append(plain, timeRun())
	}
	return result{Ours: median(recorded), Baseline: median(plain)}, err
}
