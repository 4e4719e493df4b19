//go:build !purego

package physics

import "github.com/klauspost/cpuid/v2"

var hasVectorKernel = detectAVX2()

//isotick:allow both kernels give the same bits
func detectAVX2() bool { return cpuid.CPU.Supports(cpuid.AVX2) }

func (s *solver) solveVector(batches []batch, p pass) {
	switch p {
	case warming:
		warmAVX2(&batches[0], len(batches), &s.velocities[0])
	case pushing:
		pushAVX2(&batches[0], len(batches), &s.velocities[0])
	case relaxing:
		relaxAVX2(&batches[0], len(batches), &s.velocities[0], &s.travels[0])
	}
}

func (s *solver) weighVector(t *batch, y *layout) { weighAVX2(t, y, &s.velocities[0]) }

//go:noescape
func weighAVX2(t *batch, y *layout, velocities *triple)

// In each of these, n is positive.

//go:noescape
func warmAVX2(batches *batch, n int, velocities *triple)

//go:noescape
func pushAVX2(batches *batch, n int, velocities *triple)

//go:noescape
func relaxAVX2(batches *batch, n int, velocities, travels *triple)
