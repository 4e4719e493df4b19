// Package replay records a simulation and plays it again.
//
// A replay holds all that a run started from, then each tick's inputs with the
// hash that they led to, and last what the run claims to have achieved. It only
// ever grows, and is readable without its end.
//
// A [Recorder] is a layer of a live run, and a [Player] re-simulates and checks
// a replay for any tool. Beneath them, a [Writer] and a [Reader] handle the file
// without a simulation.
//
// docs/guide/replays.md is the manual, and docs/spec/replay-format.md specifies the file.
package replay
