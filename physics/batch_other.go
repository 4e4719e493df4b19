//go:build !amd64 || purego

package physics

const hasVectorKernel = false

func (*solver) solveVector([]batch, pass)   { panic("physics: no vector kernel") }
func (*solver) weighVector(*batch, *layout) { panic("physics: no vector kernel") }
