package replay

import "github.com/isotick/isotick/internal/chunk"

// The kinds of chunk, in the order they come.
const (
	kindHeader   = 'H'
	kindAsset    = 'A'
	kindSnapshot = 'S'
	kindTicks    = 'T'
	kindEnd      = 'E'
)

// The limits of a file. Writing checks them as reading does.
const (
	maxListed       = 1024 // options, kinds of command, assets or statistics
	maxOptionBytes  = 4096
	maxNameBytes    = 256 // of a player, or of a command that the header lacks
	maxCarriedBytes = 256 << 20
	maxLayouts      = 1 << 16
	maxSnapshot     = 512 << 20
	maxTick         = 1 << 48
	maxTickItems    = 1<<16 - 1 // seat changes, inputs or commands in one tick
	maxTickBytes    = 4 << 20   // of its inputs and commands together
	maxFailureBytes = 1024
	maxChunkTicks   = 1 << 16
	maxIndexEntries = 1024
)

var format = chunk.Format{
	Name: "a replay", Magic: "ISOR", Version: 2, Oldest: 1,
	Limits: map[byte]int{
		kindHeader: 16 << 20,
		// Bytes that do not compress grow a little.
		kindAsset:    maxCarriedBytes + 1<<20,
		kindSnapshot: maxSnapshot + 1<<20,
		kindTicks:    16 << 20,
		kindEnd:      1 << 20,
	},
}
