// Package player has the parts of a front end that need no screen and no socket. The
// browser page's host and the desktop window are built on it, and so can a front end
// for another engine be.
//
// [Controls] turn the state of a player's devices into inputs and commands, as a game's
// key map says, and work the [Camera] with the keys that it leaves free. A [Local] runs
// a match at one machine, and [NewStage] shows one that is online.
package player
