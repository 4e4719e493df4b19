package queue

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/nats-io/nats.go/jetstream"
)

// ErrNotFound is the error of a file or a result that the server does not have.
var ErrNotFound = errors.New("NATS does not have it")

// A Bucket is an object store.
type Bucket string

const (
	// Scratch holds the inputs and outputs of jobs for a while.
	Scratch Bucket = "isotick-scratch"
	// Matches holds the replays of finished matches for good.
	Matches Bucket = "isotick-matches"
)

// A File names an object.
type File struct {
	Bucket Bucket `json:"bucket"`
	Name   string `json:"name"`
}

func (c *Cluster) bucket(ctx context.Context, b Bucket) (jetstream.ObjectStore, error) {
	store, err := c.js.ObjectStore(ctx, string(b))
	if !errors.Is(err, jetstream.ErrBucketNotFound) {
		return store, err
	}
	config := jetstream.ObjectStoreConfig{Bucket: string(b)}
	if b == Scratch {
		config.TTL = keepFor
	}
	return c.js.CreateObjectStore(ctx, config)
}

// Put stores a file of any size, and waits out an absent server.
func (c *Cluster) Put(ctx context.Context, f File, from io.ReadSeeker) error {
	return c.persist(ctx, func() error {
		store, err := c.bucket(ctx, f.Bucket)
		if err != nil {
			return err
		}
		return c.upload(ctx, store, f.Name, from)
	})
}

// PutIfMissing is Put for a file whose name fixes its bytes.
func (c *Cluster) PutIfMissing(ctx context.Context, f File, from io.ReadSeeker) error {
	err := c.persist(ctx, func() error {
		_, _, err := c.find(ctx, f)
		return err
	})
	if errors.Is(err, ErrNotFound) {
		return c.Put(ctx, f, from)
	}
	return err
}

// Get returns a file of at most limit bytes, and waits out an absent server.
func (c *Cluster) Get(ctx context.Context, f File, limit uint64) (data []byte, err error) {
	var transfer download
	err = c.persist(ctx, func() error {
		size, store, err := c.find(ctx, f)
		if err != nil {
			return err
		}
		if size > limit {
			return localError{fmt.Errorf("it has %d bytes, over the limit of %d", size, limit)}
		}
		data, err = transfer.try(ctx, store, f.Name, size)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("file %.80q: %w", f.Name, err)
	}
	return data, nil
}

func (c *Cluster) find(ctx context.Context, f File) (size uint64, _ jetstream.ObjectStore, _ error) {
	if f.Name == "" || f.Bucket != Scratch && f.Bucket != Matches {
		return 0, nil, ErrNotFound
	}
	store, err := c.bucket(ctx, f.Bucket)
	if err != nil {
		return 0, nil, err
	}
	info, err := store.GetInfo(ctx, f.Name)
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		err = ErrNotFound
	}
	if err != nil {
		return 0, nil, err
	}
	return info.Size, store, nil
}

// Drop deletes a file if it can. One of Scratch goes by itself in time.
func (c *Cluster) Drop(ctx context.Context, f File) {
	if store, err := c.bucket(ctx, f.Bucket); err == nil {
		_ = store.Delete(ctx, f.Name)
	}
}
