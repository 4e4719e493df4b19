// Package web is the browser page: its files, the server that hands them out,
// and the wasm that runs behind them. Package host is what the page talks to.
// docs/spec/page-protocol.md says how it is put together.
package web
