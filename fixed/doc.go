// Package fixed is Q32.32 arithmetic that gives the same bits on every
// platform and in every release.
//
// A [Num] holds about ±2.1 billion in steps of 2⁻³², called one ulp. Products
// round toward minus infinity; quotients, parsing and the transcendental
// functions round to nearest.
//
// An operation whose result is out of range or undefined panics with a
// *[RangeError], which fails the step that ran it. Only Dot, Cross, Length and
// Distance saturate, since comparing them stays right. The Wrapping, Saturating
// and Checked forms never panic.
//
// docs/spec/fixed-algorithms.md specifies every result.
//
//isotick:deterministic
package fixed
