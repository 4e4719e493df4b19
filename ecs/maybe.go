package ecs

// Maybe is plain data that may be absent, for a field of a command in which
// zero and "left out" must differ. It prints as its value or as null, in JSON too.
type Maybe[T any] struct {
	Value T
	Given bool
}

// Some returns a value that is given.
func Some[T any](value T) Maybe[T] { return Maybe[T]{value, true} }

// Or returns the value if it is given, and else the fallback.
func (m Maybe[T]) Or(fallback T) T {
	if m.Given {
		return m.Value
	}
	return fallback
}
