package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// window is how many of a batch's jobs are on the server at once, so that two
// batches share the workers and an abandoned one wastes little.
const window = 512

// A batch is some jobs that one process waits for.
type batch struct {
	*Cluster
	id      string
	job     func(int) (Job, error)
	waiting map[int]Kind
	results chan jetstream.Msg
	stop    func()
	told    bool // that no worker has come
}

// Run has the workers do some numbered jobs, and hands over each result as it
// comes. A job's result may come more than once. Run outlasts the loss of
// workers, of the server, and of the server's data: a job that was lost is
// made anew, which is the time to store its files again.
func (c *Cluster) Run(ctx context.Context, numbers []int, job func(int) (Job, error), deliver func(int, Result) error) error {
	b := &batch{Cluster: c, id: rand.Text(), job: job, waiting: map[int]Kind{}, results: make(chan jetstream.Msg), stop: func() {}}
	defer b.cleanUp(ctx)
	err := b.listen(ctx)
	for err == nil && len(numbers)+len(b.waiting) > 0 {
		// Results come first, but never keep the workers' queue from filling.
		if len(numbers) > 0 && len(b.waiting) < window {
			err, numbers = b.add(ctx, numbers[0]), numbers[1:]
			select {
			case msg := <-b.results:
				if err == nil {
					err = b.receive(msg, deliver)
				}
			default:
			}
			continue
		}
		select {
		case msg := <-b.results:
			err = b.receive(msg, deliver)
		case <-time.After(c.Lease / 3):
			err = b.lookIntoSilence(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func (b *batch) add(ctx context.Context, number int) error {
	job, err := b.job(number)
	if err != nil {
		return err
	}
	b.waiting[number] = job.Kind
	return b.submit(ctx, b.id, strconv.Itoa(number), job)
}

// listen follows the batch's results from the first.
func (b *batch) listen(ctx context.Context) error {
	b.stop()
	return b.persist(ctx, func() error {
		consumer, err := b.js.OrderedConsumer(ctx, resultStream, jetstream.OrderedConsumerConfig{FilterSubjects: []string{resultsOf(b.id)}})
		if err != nil {
			return err
		}
		stopped := make(chan struct{})
		flow, err := consumer.Consume(func(msg jetstream.Msg) {
			select {
			case b.results <- msg:
			case <-stopped:
			}
		})
		if err == nil {
			b.stop = func() { close(stopped); flow.Stop(); b.stop = func() {} }
		}
		return err
	})
}

func (b *batch) receive(msg jetstream.Msg, deliver func(int, Result) error) error {
	var result Result
	number, err := strconv.Atoi(strings.TrimPrefix(msg.Subject(), resultPrefix+b.id+"."))
	if err != nil || json.Unmarshal(msg.Data(), &result) != nil {
		b.Note("passing over an unreadable result on %s", msg.Subject())
		return nil
	}
	delete(b.waiting, number)
	return deliver(number, result)
}

// lookIntoSilence tells long jobs from lost ones and from absent workers. A
// job leaves the queue only once its result is stored, so an empty queue means
// that something was lost.
func (b *batch) lookIntoSilence(ctx context.Context) error {
	var queued *jetstream.StreamInfo
	err := b.persist(ctx, func() error {
		stream, err := b.js.Stream(ctx, jobStream)
		if err == nil {
			queued, err = stream.Info(ctx, jetstream.WithSubjectFilter(jobsOf(b.id)))
		}
		return err
	})
	if err != nil {
		return err
	}
	numbers := slices.Sorted(maps.Keys(b.waiting))
	if len(queued.State.Subjects) > 0 {
		b.askForWorkers(ctx, b.waiting[numbers[0]])
		return nil
	}
	err = b.listen(ctx)
	for i := 0; err == nil && i < len(numbers); i++ {
		err = b.add(ctx, numbers[i])
	}
	return err
}

func (b *batch) askForWorkers(ctx context.Context, kind Kind) {
	consumer, err := b.js.Consumer(ctx, jobStream, kind.consumer())
	if !b.told && (err != nil || consumer.CachedInfo().NumAckPending == 0) {
		b.Note("waiting for a worker that has %s rules %d", kind.Game, kind.Rules)
		b.told = true
	}
}

// cleanUp withdraws the jobs and drops the results, if the server is there.
// Otherwise they expire.
func (b *batch) cleanUp(ctx context.Context) {
	b.stop()
	ctx = context.WithoutCancel(ctx)
	for _, left := range [][2]string{{jobStream, jobsOf(b.id)}, {resultStream, resultsOf(b.id)}} {
		if !b.conn.IsConnected() {
			return
		}
		if stream, err := b.js.Stream(ctx, left[0]); err == nil {
			_ = stream.Purge(ctx, jetstream.WithPurgeSubject(left[1]))
		}
	}
}
