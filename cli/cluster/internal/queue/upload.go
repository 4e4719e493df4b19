package queue

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// chunkBytes is small, so that the server's receipts show a slow connection to be alive.
	chunkBytes = 32 << 10
	// bytesUnderWay is the most of a file that other requests may have to wait behind.
	bytesUnderWay = 128 << 10
	// slowestUpload is in bytes a second.
	slowestUpload = 4 << 10
)

// upload is one try at storing a file. Its time limit covers the whole file, since
// without one the client gives each chunk a few seconds from when it was queued.
func (c *Cluster) upload(ctx context.Context, store jetstream.ObjectStore, name string, from io.ReadSeeker) error {
	size, err := from.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = from.Seek(0, io.SeekStart)
	}
	if err != nil {
		return localError{err}
	}
	ctx, cancel := context.WithTimeout(ctx, requestTime+time.Duration(size/slowestUpload)*time.Second)
	defer cancel()
	lost := c.conn.StatusChanged(nats.RECONNECTING, nats.CLOSED)
	defer c.conn.RemoveStatusListener(lost)
	go func() {
		select {
		case <-lost:
			cancel()
		case <-ctx.Done():
		}
	}()
	meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: chunkBytes}}
	_, err = store.Put(ctx, meta, &pacedReader{from: from, drain: func() error { return c.conn.FlushWithContext(ctx) }})
	return err
}

// A pacedReader now and then waits until the server has what was read.
type pacedReader struct {
	from     io.Reader
	drain    func() error
	underWay int
}

func (r *pacedReader) Read(b []byte) (int, error) {
	if r.underWay >= bytesUnderWay {
		if err := r.drain(); err != nil {
			return 0, err
		}
		r.underWay = 0
	}
	n, err := r.from.Read(b)
	if r.underWay += n; err != nil && !errors.Is(err, io.EOF) {
		err = localError{err}
	}
	return n, err
}
