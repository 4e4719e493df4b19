package netsim

import (
	"fmt"
	"math"
	"os"
	"path"
	"strings"
	"syscall"
)

// availableMemory is the least of what the machine, the process's limits and its control groups leave.
func availableMemory() int64 {
	free := int64(assumedMemory)
	if kib, ok := readNumber("/proc/meminfo", "MemAvailable:"); ok {
		free = kib << 10
	}
	for resource, field := range map[int]string{syscall.RLIMIT_AS: "VmSize:", syscall.RLIMIT_DATA: "VmData:"} {
		var limit syscall.Rlimit
		if kib, ok := readNumber("/proc/self/status", field); ok && syscall.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			free = min(free, int64(limit.Cur)-kib<<10)
		}
	}
	groups, _ := os.ReadFile("/proc/self/cgroup") // without it, the root is still looked at
	_, group, _ := strings.Cut(string(groups), "0::")
	files := []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}
	for group = strings.TrimSpace(group); len(group) > 1; group = path.Dir(group) {
		files = append(files, path.Join("/sys/fs/cgroup", group, "memory.max"))
	}
	for _, file := range files {
		if limit, ok := readNumber(file, ""); ok {
			free = min(free, limit-readMetric("/memory/classes/total:bytes"))
		}
	}
	return max(free, 0)
}

// readNumber returns the number after a label in a file.
func readNumber(file, label string) (n int64, ok bool) {
	text, _ := os.ReadFile(file) // a file that is missing has no number
	_, rest, found := strings.Cut(string(text), label)
	_, err := fmt.Sscan(rest, &n)
	return n, found && err == nil
}
