//go:build !amd64 || purego

package kernel

// Best returns the widest instruction set that the processor has.
func Best() Set { return Plain }

// Prefetch does nothing on this platform.
func Prefetch[T any](*T) {}
