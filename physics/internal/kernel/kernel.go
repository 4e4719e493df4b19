// Package kernel is the arithmetic of the physics solver, on batches of bodies,
// contacts and joints in 32-bit floats.
//
// Each kernel is written once, in the folder gen, which makes plain Go, AVX2 and
// AVX-512 from it. All three do the same IEEE 754 operations in the same order, and
// none fuses a product with a sum, so they give the same bits on every platform.
//
//isotick:deterministic
package kernel

//go:generate go run ./gen

// A Set is an instruction set.
type Set uint8

// The instruction sets. A processor that has one has those before it.
const (
	Plain Set = iota
	AVX2
	AVX512
)

func (s Set) String() string { return [...]string{"plain", "AVX2", "AVX-512"}[s] }

// A Kernel does one job on batches of some type.
type Kernel[T any] struct {
	plain func(t *T, lanes int, env *Env)
	// A vector form takes the number of its vectors, which must be positive.
	avx2, avx512 func(first *T, vectors int, env *Env)
}

// Run does the job on the first n lanes of some batches. Plain takes them one after
// another. The other sets take many at once, and may also run the unused lanes of
// the last batch, whose indexes must be valid.
func (k *Kernel[T]) Run(set Set, batches []T, n int, env *Env) {
	if n == 0 {
		return
	}
	batches = batches[:(n+Lanes-1)/Lanes]
	switch set {
	case AVX512:
		k.avx512(&batches[0], len(batches), env)
	case AVX2:
		k.avx2(&batches[0], (n+Lanes/2-1)/(Lanes/2), env)
	default:
		for i := range batches {
			k.plain(&batches[i], min(n-i*Lanes, Lanes), env)
		}
	}
}
