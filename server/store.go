//go:build !js

package server

import (
	"context"
	"errors"
	"time"
)

// A Failover lets several servers take over each other's matches.
type Failover interface {
	// Join is called once, and returns the store that the servers share. The name is this
	// server's alone, and the same after a restart. Players reach it at the address.
	Join(name, address string) Store
	// Addresses returns those of the servers that are up. It must not wait.
	Addresses() []string
}

// A Store keeps a journal for each match that is not finished.
type Store interface {
	// Create returns an empty journal. It must not wait.
	Create(id string) Journal
	// Claim takes each journal that no server is writing, if it is wanted, and passes it
	// on with its records.
	Claim(ctx context.Context, wanted func(id string) bool, take func(id string, j Journal, records [][]byte)) error
	// Heartbeat is the longest time between two appends that keeps others from claiming
	// a journal, or 0 if there is none.
	Heartbeat() time.Duration
}

// A Journal is a list of records that one server writes at a time.
type Journal interface {
	// Append stores a record whole or not at all, and returns when it is safe. An empty
	// one is only a heartbeat. It waits out whatever can pass, so an error is final.
	Append(ctx context.Context, record []byte) error
	// Release lets any server claim the journal at once.
	Release() error
	// Remove deletes it.
	Remove() error
}

// ErrTakenOver is the error of a [Journal] that another server has claimed.
var ErrTakenOver = errors.New("another server has taken the match over")
