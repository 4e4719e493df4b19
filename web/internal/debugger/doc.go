// Package debugger lets the browser page travel in time, through a replay or
// the past of a local match. It is a feature of a native host, and its modules
// are no part of the static site. docs/how-to/debugger.md is its manual.
package debugger
