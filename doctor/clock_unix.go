//go:build unix

package doctor

import (
	"syscall"
	"time"
)

// processorTime is what this process has used, so that a busy machine does not
// change how far a budget reaches.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
