// Package stats has sums, means, variances and quantiles of integers, fixed-point
// numbers and doubles.
//
// Nothing overflows or is rounded on the way. Each figure is worked out exactly and
// then rounded once to a double.Num, so it does not depend on the order of the values
// either. A figure panics only if it is itself beyond ±1.8 × 10³⁰⁸, or has too few values.
//
//isotick:deterministic
package stats
