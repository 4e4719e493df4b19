//go:build !purego

package physics

import (
	"github.com/isotick/isotick/fixed"
	"github.com/klauspost/cpuid/v2"
)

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

func (h *hull) edgeBeyondVector(other *hull, floor fixed.Num) (edge int, gap fixed.Num) {
	gap = floor
	var least column
	for first, corners := 0, other.corners[:other.count]; first < h.count; first += lanes {
		lowestAVX2(&h.corners[first], &corners[0], len(corners), &least)
		for l, height := range least[:min(h.count-first, lanes)] {
			if gap.Less(height) {
				edge, gap = first+l, height
			}
		}
	}
	return edge, gap
}

// In each of these, n is positive.

//go:noescape
func lowestAVX2(edges, corners *corner, n int, least *column)

//go:noescape
func warmAVX2(batches *batch, n int, velocities *triple)

//go:noescape
func pushAVX2(batches *batch, n int, velocities *triple)

//go:noescape
func relaxAVX2(batches *batch, n int, velocities, travels *triple)
