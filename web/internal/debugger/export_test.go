//go:build !js

package debugger

var Record = record
