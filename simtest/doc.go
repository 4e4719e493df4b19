// Package simtest tests a game from go test.
//
// [Run] plays a seeded scenario: arrange, send inputs, advance, assert. [Check]
// also plays it again in every way that must not matter, and [Golden] holds a
// game to a recording. [Saves] checks that old saves still load.
// A failure prints the seed, and the doctor's report on
// the tick, system, field and cause.
//
// docs/how-to/testing.md is the manual.
package simtest
