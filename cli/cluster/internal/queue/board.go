package queue

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const boardBucket = "isotick-lobby"

// A Board is a set of notices that processes share. Each keeps its own up, so
// those of one that has died go when its lease ends. No method waits for NATS.
type Board struct {
	cluster *Cluster
	changed chan struct{}

	mu     sync.Mutex
	own    map[string]*ownNotice
	others map[string]notice
}

type ownNotice struct {
	value []byte
	sent  time.Time // zero until this value is on the server
	last  bool
}

type notice struct {
	value []byte
	seen  time.Time
}

// NewBoard returns a board that shares nothing until Run.
func (c *Cluster) NewBoard() *Board {
	return &Board{cluster: c, changed: make(chan struct{}, 1), own: map[string]*ownNotice{}, others: map[string]notice{}}
}

// Post puts a notice up, or replaces it. The last value of a key is sent once
// and then left to expire.
func (b *Board) Post(key string, value []byte, last bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.own[key] = &ownNotice{value: value, last: last}
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// Withdraw stops renewing a notice, so that another process can post under its key.
func (b *Board) Withdraw(key string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.own, key)
}

// Notices returns every process's notices, by their keys.
func (b *Board) Notices() (values [][]byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.dropExpired()
	for _, key := range slices.Sorted(maps.Keys(b.others)) {
		values = append(values, b.others[key].value)
	}
	return values
}

// dropExpired does what the server does to the bucket, and tells no watcher of.
func (b *Board) dropExpired() {
	maps.DeleteFunc(b.others, func(_ string, n notice) bool { return time.Since(n.seen) > b.cluster.Lease })
}

// Run keeps the board in step with the server until the context ends.
func (b *Board) Run(ctx context.Context) error {
	return b.cluster.persist(ctx, func() error { return b.follow(ctx) })
}

var errReconnected = errors.New("the connection was renewed")

// follow lasts for one connection, since the server may be another after it.
func (b *Board) follow(ctx context.Context) error {
	c := b.cluster
	connection := c.conn.Stats().Reconnects
	bucket, err := c.js.KeyValue(ctx, boardBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		bucket, err = c.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: boardBucket, TTL: c.Lease})
	}
	if err != nil {
		return err
	}
	watcher, err := bucket.WatchAll(ctx, jetstream.IgnoreDeletes())
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Stop() }() // it is given up either way
	go b.read(watcher.Updates())
	for beats := time.Tick(c.Lease / 8); c.conn.Stats().Reconnects == connection; {
		if err := b.send(ctx, bucket); err != nil {
			return err
		}
		select {
		case <-beats:
		case <-b.changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errReconnected
}

func (b *Board) read(updates <-chan jetstream.KeyValueEntry) {
	for entry := range updates {
		if entry != nil { // nil ends the first values
			b.mu.Lock()
			b.others[entry.Key()] = notice{entry.Value(), time.Now()}
			b.mu.Unlock()
		}
	}
}

// send puts the notices that are new or a quarter of a lease old.
func (b *Board) send(ctx context.Context, bucket jetstream.KeyValue) error {
	b.mu.Lock()
	b.dropExpired()
	own := maps.Clone(b.own)
	b.mu.Unlock()
	for key, n := range own {
		if time.Since(n.sent) < b.cluster.Lease/4 {
			continue
		}
		if _, err := bucket.Put(ctx, key, n.value); err != nil {
			return err
		}
		n.sent = time.Now()
		b.mu.Lock()
		if n.last && b.own[key] == n {
			delete(b.own, key)
		}
		b.mu.Unlock()
	}
	return nil
}
