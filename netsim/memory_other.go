//go:build !linux

package netsim

func availableMemory() int64 { return assumedMemory }
