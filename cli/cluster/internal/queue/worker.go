package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

const (
	// maxAttempts is how often a job is tried before it is set aside.
	maxAttempts = 5
	// From suspectAttempt on a job runs alone, so that if it kills its worker
	// it uses up no other job's attempts.
	suspectAttempt = 3

	longestHeartbeat = 2 * time.Second
	pollTime         = time.Second
)

// A Handler does a job. An error has it tried again, perhaps elsewhere, so an
// outcome that would only repeat belongs in the result, which is JSON.
type Handler func(ctx context.Context, payload []byte) (result json.RawMessage, err error)

type worker struct {
	*Cluster
	name    string
	do      Handler
	slots   int64
	free    *semaphore.Weighted
	running sync.WaitGroup
}

// Work takes jobs of some kinds, up to slots at once, until the context ends.
// The jobs that it is then doing go back to the queue.
func (c *Cluster) Work(ctx context.Context, kinds []Kind, slots int, do Handler) error {
	host, _ := os.Hostname() // only a label
	w := &worker{Cluster: c, name: fmt.Sprintf("%s/%d", host, os.Getpid()), do: do, slots: int64(slots), free: semaphore.NewWeighted(int64(slots))}
	defer w.running.Wait()
	group, working := errgroup.WithContext(ctx)
	for _, kind := range kinds {
		group.Go(func() error { return w.take(working, kind) })
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

func (k Kind) consumer() string { return strings.ReplaceAll(k.token(), ".", "_") }

// take fetches one job whenever a slot is free, so that no job waits at a busy
// worker while another is idle.
func (w *worker) take(ctx context.Context, kind Kind) error {
	var consumer jetstream.Consumer
	for {
		if err := w.free.Acquire(ctx, 1); err != nil {
			return err
		}
		w.free.Release(1) // other kinds may use it while this one waits
		var msg jetstream.Msg
		err := w.persist(ctx, func() (err error) {
			if consumer == nil {
				if consumer, err = w.subscribe(ctx, kind); err != nil {
					return err
				}
			}
			if msg, err = consumer.Next(jetstream.FetchMaxWait(pollTime)); errors.Is(err, nats.ErrTimeout) {
				return nil
			} else if err != nil {
				consumer = nil
			}
			return err
		})
		if msg != nil {
			w.start(ctx, msg)
		}
		if err != nil {
			return err
		}
	}
}

func (w *worker) subscribe(ctx context.Context, kind Kind) (jetstream.Consumer, error) {
	return w.js.CreateOrUpdateConsumer(ctx, jobStream, jetstream.ConsumerConfig{
		Durable: kind.consumer(), FilterSubject: jobPrefix + kind.token() + ".>", AckPolicy: jetstream.AckExplicitPolicy, AckWait: w.Lease,
		// The defaults, 1,000 jobs at work and 512 idle workers, would cap a large cluster.
		MaxAckPending: -1, MaxWaiting: 1 << 16,
	})
}

// start returns once the job has its slots.
func (w *worker) start(ctx context.Context, msg jetstream.Msg) {
	attempt, slots := uint64(1), int64(1)
	if meta, err := msg.Metadata(); err == nil {
		attempt = meta.NumDelivered
	}
	if attempt >= suspectAttempt {
		slots = w.slots
	}
	release := w.keepLease(msg)
	if w.free.Acquire(ctx, slots) != nil {
		release()
		_ = w.handBack(ctx, msg) // or else the lease runs out
		return
	}
	w.running.Go(func() {
		defer w.free.Release(slots)
		settle := w.attempt(ctx, msg, attempt)
		release()
		_ = settle() // if this is lost, the job is done again
	})
}

func (w *worker) keepLease(msg jetstream.Msg) (release func()) {
	done := make(chan struct{})
	go func() {
		for beats := time.Tick(min(w.Lease/3, longestHeartbeat)); ; {
			select {
			case <-beats:
				_ = msg.InProgress() // the next one may get through
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}

// attempt does a job and stores its result. It returns what to tell the queue.
func (w *worker) attempt(ctx context.Context, msg jetstream.Msg, attempt uint64) (settle func() error) {
	result := Result{Worker: w.name}
	err := errors.New("each worker that took it stopped")
	if attempt <= maxAttempts {
		if result.Payload, err = w.do(ctx, msg.Data()); err == nil {
			err = w.report(ctx, msg, result)
		}
	}
	switch {
	case err == nil:
		return msg.Ack
	case ctx.Err() != nil:
		return func() error { return w.handBack(ctx, msg) }
	case attempt < maxAttempts:
		w.Note("job %s failed, and will be tried again: %v", msg.Subject(), err)
		return func() error { return msg.NakWithDelay(w.Lease / 15 * time.Duration(attempt)) }
	}
	result = Result{Worker: w.name, SetAside: fmt.Sprintf("set aside after %d attempts: %.1000v", maxAttempts, err), Job: msg.Data()}
	w.Note("job %s was %s", msg.Subject(), result.SetAside)
	if w.report(ctx, msg, result) != nil && ctx.Err() != nil {
		return msg.Nak
	}
	return msg.Term
}

// handBack queues an interrupted job anew. The server would count a refusal as
// an attempt, and a few restarts of workers would set a sound job aside.
func (w *worker) handBack(ctx context.Context, msg jetstream.Msg) error {
	if w.Connected() {
		if _, err := w.js.Publish(context.WithoutCancel(ctx), msg.Subject(), msg.Data()); err == nil {
			return msg.Ack()
		}
	}
	return msg.Nak()
}

func (w *worker) report(ctx context.Context, msg jetstream.Msg, result Result) error {
	data, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return w.publish(ctx, resultSubjectOf(msg.Subject()), data)
}
