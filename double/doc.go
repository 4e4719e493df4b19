// Package double is IEEE 754 double-precision arithmetic that gives the same bits on
// every platform and in every release. It is for quantities that a fixed.Num cannot
// hold, such as a rate of 10⁻⁹ or a total of 10¹⁵.
//
// A [Num] is plain data, and is always finite. An operation whose result would be
// infinite or undefined panics with a *[RangeError], which fails the step that ran it.
// There is no negative zero, so equal numbers have equal bits.
//
// Add, Sub, Mul, Div and Sqrt are correctly rounded. The other functions are within
// 0.55 ulp (units in the last place) of the true result, or 1 ulp if that is below
// 2.3 × 10⁻³⁰⁸. docs/spec/double-algorithms.md gives their methods.
//
//isotick:deterministic
package double
