// Package lint finds code that can give different results on two machines, or
// in two runs on one.
//
// A package asks to be checked with this line above its package clause:
//
//	//isotick:deterministic
//
// [Analyzer] then reports floats, clocks, outside randomness, map order,
// goroutines, unstable sorts, I/O, writes to package variables, and uses of
// unmarked packages that do any of these. An exception states its reason, on
// the line, on the line above, or in a declaration's doc comment:
//
//	//isotick:allow a sum is the same in any order
//
// Test files are not checked. [Check] runs the analyzer and then follows calls through
// interfaces and function values, over the whole program. "isotick vet" calls it.
package lint
