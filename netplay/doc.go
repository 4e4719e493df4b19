// Package netplay plays any game over a network, in lockstep, with rollback, or with
// only the server simulating.
//
// A [Relay] knows no game. It owns the tick clock and orders what the players
// send into confirmed ticks. Each [Client] steps those ticks, predicts beyond
// them if the match rolls back, and reports its hashes; one that differs is
// repaired from a snapshot. In the [Authoritative] mode the relay steps the ticks
// itself, and each client gets only the scenes of its seat.
//
// Both are state machines with no socket, clock or goroutine, and neither is
// safe for concurrent use. The owner hands in the time and the packets that
// arrived, and takes the packets to send. Time is a duration since any moment
// that the owner likes, and must not go back.
//
// Package server does that over real sockets. docs/guide/multiplayer.md is the manual,
// and docs/spec/wire-protocol.md specifies the packets.
package netplay
