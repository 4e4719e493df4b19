//go:build !amd64 || purego

package physics

import "github.com/isotick/isotick/fixed"

const (
	hasVectorKernel = false
	noKernel        = "physics: no vector kernel"
)

func (*solver) solveVector([]batch, pass)                        { panic(noKernel) }
func (*solver) weighVector(*batch, *layout)                      { panic(noKernel) }
func (*hull) edgeBeyondVector(*hull, fixed.Num) (int, fixed.Num) { panic(noKernel) }
