package queue

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
)

// standingBatch is the batch of jobs that nobody waits for.
const standingBatch = "matches"

// ErrPending is the error of a result that is still to come.
var ErrPending = errors.New("no worker has done it yet")

func standingJob(key string) File { return File{Matches, key + ".job"} }

// Ask queues a job whose result anyone can get later by its key, which is
// letters and digits. The job is kept, and done again if its result has expired.
func (c *Cluster) Ask(ctx context.Context, key string, job Job) error {
	data, _ := json.Marshal(job) // plain data always marshals
	if err := c.Put(ctx, standingJob(key), bytes.NewReader(data)); err != nil {
		return err
	}
	return c.submitOnce(ctx, key, job)
}

// submitOnce has the server drop a repeat within its duplicate window.
func (c *Cluster) submitOnce(ctx context.Context, key string, job Job) error {
	return c.submit(ctx, standingBatch, key, job, jetstream.WithMsgID(key))
}

// Answer returns the first and the latest result of what was asked, which are
// one unless it was done again. The error is ErrPending while none has come,
// and ErrNotFound if nothing was asked.
func (c *Cluster) Answer(ctx context.Context, key string) (results [2]Result, _ error) {
	var stream jetstream.Stream
	err := c.persist(ctx, func() (err error) {
		stream, err = c.js.Stream(ctx, resultStream)
		return err
	})
	if err != nil {
		return results, err
	}
	subject := resultPrefix + standingBatch + "." + key
	first, err := stream.GetMsg(ctx, 1, jetstream.WithGetMsgSubject(subject))
	if err == nil {
		latest, err := stream.GetLastMsgForSubject(ctx, subject)
		if err == nil {
			err = errors.Join(json.Unmarshal(first.Data, &results[0]), json.Unmarshal(latest.Data, &results[1]))
		}
		return results, err
	}
	if !errors.Is(err, jetstream.ErrMsgNotFound) {
		return results, err
	}
	var job Job
	data, err := c.Get(ctx, standingJob(key), uint64(c.conn.MaxPayload()))
	if err == nil {
		err = json.Unmarshal(data, &job)
	}
	if err == nil {
		err = c.submitOnce(ctx, key, job)
	}
	if err == nil {
		err = ErrPending
	}
	return results, err
}
