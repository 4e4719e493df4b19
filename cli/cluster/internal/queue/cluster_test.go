//go:build !js

package queue_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/internal/tests/natstest"
)

const lease = 600 * time.Millisecond

var chess = queue.Kind{Game: "chess.v2", Rules: 1}

func connect(t *testing.T, s *natstest.Server) *queue.Cluster {
	c, err := queue.Connect(t.Context(), extra.Options{URL: s.URL, Lease: lease, Note: func(string, ...any) {}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// work starts a worker that does each job's number, until the test ends.
func work(t *testing.T, c *queue.Cluster, kind queue.Kind, do func(number int) error) {
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		_ = c.Work(t.Context(), []queue.Kind{kind}, 2, func(_ context.Context, payload []byte) (json.RawMessage, error) {
			number, _ := strconv.Atoi(string(payload))
			return fmt.Append(nil, number*number), do(number)
		}) // a worker that stops early leaves its jobs undone, which fails the test
	})
}

// squares runs n jobs, and returns what came of each.
func squares(t *testing.T, c *queue.Cluster, n int) string {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	numbers, results := make([]int, n), make([]string, n)
	for i := range numbers {
		numbers[i] = i
	}
	job := func(i int) (queue.Job, error) { return queue.Job{Kind: chess, Payload: fmt.Append(nil, i)}, nil }
	if err := c.Run(ctx, numbers, job, func(i int, r queue.Result) error {
		results[i] = string(r.Payload) + r.SetAside
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return strings.Join(results, ", ")
}

func want(t *testing.T, got, text string) {
	t.Helper()
	if got != text {
		t.Errorf("got %q, want %q", got, text)
	}
}

func TestALongJobKeepsItsLease(t *testing.T) {
	t.Parallel()
	s, starts := natstest.Start(t), new(atomic.Int32)
	for range 2 {
		c, err := queue.Connect(t.Context(), extra.Options{URL: s.URL, Lease: 1500 * time.Millisecond, Note: t.Logf})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(c.Close)
		work(t, c, chess, func(int) error { starts.Add(1); time.Sleep(2 * c.Lease); return nil })
	}
	want(t, fmt.Sprint(squares(t, connect(t, s), 1), " after ", starts.Load()), "0 after 1")
}

func TestAJobThatKeepsFailingIsSetAside(t *testing.T) {
	t.Parallel()
	c, tries := connect(t, natstest.Start(t)), new(atomic.Int32)
	work(t, c, chess, func(number int) error {
		if number == 1 || number == 2 && tries.Add(1) < 3 {
			return errors.New("no room")
		}
		return nil
	})
	want(t, squares(t, c, 4), "0, set aside after 5 attempts: no room, 4, 9")
}

func TestAJobThatKillsItsWorkersIsSetAside(t *testing.T) {
	t.Parallel()
	s := natstest.Start(t)
	for range 7 {
		c := connect(t, s)
		work(t, c, chess, func(number int) error {
			if number == 0 {
				c.Close()
			}
			return nil
		})
	}
	want(t, squares(t, connect(t, s), 3), "set aside after 5 attempts: each worker that took it stopped, 1, 4")
}

func TestInterruptionsUseUpNoAttempts(t *testing.T) {
	t.Parallel()
	c, starts := connect(t, natstest.Start(t)), new(atomic.Int32)
	var restarting sync.WaitGroup
	t.Cleanup(restarting.Wait)
	restarting.Go(func() {
		for t.Context().Err() == nil {
			ctx, interrupt := context.WithCancel(t.Context())
			_ = c.Work(ctx, []queue.Kind{chess}, 1, func(ctx context.Context, _ []byte) (json.RawMessage, error) {
				if starts.Add(1) <= 6 {
					interrupt()
				}
				return []byte("7"), ctx.Err()
			})
			interrupt()
		}
	})
	want(t, squares(t, c, 1), "7")
}

func TestAWorkerTakesOnlyItsOwnKinds(t *testing.T) {
	t.Parallel()
	c := connect(t, natstest.Start(t))
	for _, other := range []queue.Kind{{Game: "chess.v2", Rules: 2}, {Game: "chess", Rules: 1}} {
		work(t, c, other, func(int) error { t.Errorf("%v took a job", other); return nil })
	}
	work(t, c, chess, func(int) error { return nil })
	want(t, squares(t, c, 5), "0, 1, 4, 9, 16")
}

func TestJobsOutliveTheServersData(t *testing.T) {
	t.Parallel()
	s, once := natstest.Start(t), new(sync.Once)
	work(t, connect(t, s), chess, func(number int) error {
		if number == 2 {
			once.Do(func() { s.Wipe(); s.Restart() })
		}
		return nil
	})
	want(t, squares(t, connect(t, s), 8), "0, 1, 4, 9, 16, 25, 36, 49")
}

func TestFilesMayBeLargerThanAMessage(t *testing.T) {
	t.Parallel()
	c, file := connect(t, natstest.Start(t)), queue.File{Bucket: queue.Scratch, Name: "big"}
	data := bytes.Repeat([]byte("isotick"), server.MAX_PAYLOAD_SIZE/2)
	if err := c.Put(t.Context(), file, bytes.NewReader(data)); err != nil {
		t.Fatal(err)
	}
	if got, err := c.Get(t.Context(), file, 1<<30); err != nil || !bytes.Equal(got, data) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	_, tooLarge := c.Get(t.Context(), file, 1000)
	c.Drop(t.Context(), file)
	if _, gone := c.Get(t.Context(), file, 1<<30); !strings.Contains(fmt.Sprint(tooLarge), "over the limit") || !errors.Is(gone, queue.ErrNotFound) {
		t.Errorf("errors %v and %v", tooLarge, gone)
	}
}

func TestConnectingSaysWhatIsWrongAndKeepsSecrets(t *testing.T) {
	t.Parallel()
	locked := natstest.Start(t, func(o *server.Options) { o.Username, o.Password = "ada", "sesame" })
	plain := natstest.Start(t, func(o *server.Options) { o.JetStream = false })
	for url, text := range map[string]string{
		strings.Replace(locked.URL, "//", "//ada:sesame@", 1):   "<nil>",
		strings.Replace(locked.URL, "//", "//ada:sesame2@", 1):  "Authorization Violation",
		"nats://ada:sesame@127.0.0.1:port":                      "invalid port",
		"nats://127.0.0.1:sesame/x@127.0.0.1:1":                 "needs escaping",
		"nats://127.0.0.1:sesame,x@127.0.0.1:1":                 "needs escaping",
		"nats://ada:sesame%zz@127.0.0.1:1":                      "needs escaping",
		strings.Replace(locked.URL, "//", "//ada:%73esame@", 1): "<nil>",
		plain.URL: "start the server with -js",
	} {
		c, err := queue.Connect(t.Context(), extra.Options{URL: url, Note: t.Logf})
		if err == nil {
			c.Close()
		}
		if got := fmt.Sprint(err); !strings.Contains(got, text) || strings.Contains(got, "sesame") {
			t.Errorf("%s: %s", url, got)
		}
	}
}

func TestTLSWithAClientCertificate(t *testing.T) {
	t.Parallel()
	cert, key, secure := natstest.MutualTLS(t)
	s := natstest.Start(t, secure)
	if _, err := queue.Connect(t.Context(), extra.Options{URL: s.URL, CA: cert, Note: func(string, ...any) {}}); err == nil {
		t.Error("connected without a client certificate")
	}
	c, err := queue.Connect(t.Context(), extra.Options{URL: s.URL, CA: cert, Cert: cert, Key: key, Note: t.Logf})
	if err != nil {
		t.Fatal(err)
	}
	c.Close()
}

// BenchmarkEmptyJobs has the server, one worker and the sender in one process.
func BenchmarkEmptyJobs(b *testing.B) {
	c, err := queue.Connect(b.Context(), extra.Options{URL: natstest.Start(b).URL, Note: b.Logf})
	if err != nil {
		b.Fatal(err)
	}
	defer c.Close()
	go func() {
		_ = c.Work(b.Context(), []queue.Kind{chess}, 2, func(context.Context, []byte) (json.RawMessage, error) { return nil, nil })
	}()
	numbers := make([]int, b.N)
	for i := range numbers {
		numbers[i] = i
	}
	b.ResetTimer()
	job := func(int) (queue.Job, error) { return queue.Job{Kind: chess}, nil }
	if err := c.Run(b.Context(), numbers, job, func(int, queue.Result) error { return nil }); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "jobs/s")
}
