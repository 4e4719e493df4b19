//go:build unix

package doctor_test

import (
	"bytes"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/sim"
)

// BenchmarkDiagnosis reports what diagnosing ten minutes of a game costs, as a
// multiple of verifying them in one process. Faults strike in the last second.
func BenchmarkDiagnosis(b *testing.B) {
	for name, config := range map[string]sim.Config{
		"horde":    {Seed: 1, Options: sim.Options{"players": "4"}},
		"frontier": {Seed: 1},
	} {
		for _, test := range []struct {
			name, recorder, self, against string
			cause                         doctor.Cause
		}{
			{"clean", "usual", "usual", "", ""},
			{"clean-against", "usual", "usual", "usual", ""},
			{"map-order", "unordered", "unordered", "", doctor.UnorderedIteration},
			{"race", "racing", "racing", "", doctor.Race},
			{"other-build", "usual", "usual", "changed", doctor.RandomOrder},
			{"unexplained", "changed", "usual", "", doctor.Unknown},
		} {
			b.Run(name+"/"+test.name, func(b *testing.B) {
				game := gameNamed(name, test.recorder)
				c := inquiry{Games: games(test.self), File: record(game, config, tenMinutes(game), nil), Self: build(b, test.self)}
				if test.against != "" {
					c.Against = build(b, test.against)
				}
				var verifying, diagnosing cost
				for b.Loop() {
					verifying.add(func() { verifyApart(name, test.self, c.File) })
					diagnosing.add(func() {
						if r := must(c.diagnose(b)); r.Cause != test.cause || r.Ticks != tenMinutes(game) {
							b.Fatalf("after %d ticks: %s", r.Ticks, r)
						}
					})
				}
				b.ReportMetric(verifying.processor.Seconds()/float64(b.N), "verify-cpu-s")
				b.ReportMetric(float64(diagnosing.wall)/float64(verifying.wall), "x-wall")
				b.ReportMetric(float64(diagnosing.processor)/float64(verifying.processor), "x-cpu")
			})
		}
	}
}

func verifyApart(game, role string, file []byte) {
	verify := exec.Command(must(os.Executable()), game, role)
	verify.Env, verify.Stdin = append(os.Environ(), roleVariable+"=verify"), bytes.NewReader(file)
	must(0, verify.Run())
}

// A cost counts this process and its children.
type cost struct{ wall, processor time.Duration }

func (c *cost) add(work func()) {
	began, used := time.Now(), processorTime()
	work()
	c.wall, c.processor = c.wall+time.Since(began), c.processor+processorTime()-used
}

func processorTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		must(0, syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
