// Package server puts package netplay on real sockets. A [Server] hosts many
// matches behind a lobby, alone or inside a player's own program, and [Dial]
// joins one by its invite link.
//
// Links are WebTransport sessions, or WebSockets where UDP does not get through.
// The package is empty under GOOS=js, where a page owns the socket.
//
// docs/how-to/hosting.md is the manual, and docs/reference/lobby-api.md lists the
// lobby's routes.
package server
