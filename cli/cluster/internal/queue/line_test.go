//go:build !js

package queue_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/internal/tests/natstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A line leads to a server at a limited rate upwards. Its present connections can go silent.
type line struct {
	url      string
	sent     atomic.Int64
	accepted atomic.Int64
	silenced atomic.Int64 // so many of the first connections
}

func newLine(t *testing.T, s *natstest.Server, upwards rate.Limit) *line {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	l := &line{url: "nats://" + listener.Addr().String()}
	pass := func(to, from net.Conn, number int64, limit rate.Limit, count *atomic.Int64) {
		context.AfterFunc(t.Context(), func() { _ = from.Close() })
		for piece, pace := make([]byte, 4096), rate.NewLimiter(limit, 4096); ; {
			n, err := from.Read(piece)
			if number <= l.silenced.Load() {
				return
			}
			if err != nil || pace.WaitN(t.Context(), n) != nil {
				_ = to.Close()
				return
			}
			count.Add(int64(n))
			_, _ = to.Write(piece[:n])
		}
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", must(url.Parse(s.URL)).Host); err == nil {
				number := l.accepted.Add(1)
				go pass(far, near, number, upwards, &l.sent)
				go pass(near, far, number, rate.Inf, new(atomic.Int64))
			}
		}
	}()
	return l
}

func TestAnUploadOverASlowLineIsSentOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes half a minute")
	}
	t.Parallel()
	l := newLine(t, natstest.Start(t), 512_000/8)
	c := must(queue.Connect(t.Context(), extra.Options{URL: l.url, Note: t.Logf}))
	defer c.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	file, data := queue.File{Bucket: queue.Scratch, Name: "map"}, bytes.Repeat([]byte("landmass"), 250_000)
	if err := c.Put(ctx, file, bytes.NewReader(data)); err != nil || l.sent.Load() > int64(len(data))*11/10 {
		t.Fatalf("%d bytes were sent: %v", l.sent.Load(), err)
	}
	if got, err := c.Get(ctx, file, 1<<30); err != nil || !bytes.Equal(got, data) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

// A silencer makes a line go silent when it is read beyond a place.
type silencer struct {
	*bytes.Reader
	line *line
	at   *time.Time
}

func (s silencer) Read(b []byte) (int, error) {
	if place, _ := s.Seek(0, io.SeekCurrent); place > 200_000 && s.line.silenced.CompareAndSwap(0, 1) {
		*s.at = time.Now()
	}
	return s.Reader.Read(b)
}

func TestASilentConnectionIsNoticedWithinTheLease(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out a silence")
	}
	t.Parallel()
	const lease = 9 * time.Second
	for _, uploading := range []bool{false, true} {
		t.Run(fmt.Sprint("uploading=", uploading), func(t *testing.T) {
			t.Parallel()
			l, lost := newLine(t, natstest.Start(t), rate.Inf), make(chan time.Time, 100)
			c := must(queue.Connect(t.Context(), extra.Options{URL: l.url, Lease: lease, Note: func(format string, _ ...any) {
				if strings.HasPrefix(format, "lost NATS") {
					lost <- time.Now()
				}
			}}))
			defer c.Close()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var silent time.Time
			if uploading {
				if err := c.Put(ctx, queue.File{Bucket: queue.Scratch, Name: "map"}, silencer{bytes.NewReader(make([]byte, 1<<20)), l, &silent}); err != nil {
					t.Fatal(err)
				}
			} else {
				time.Sleep(lease) // an idle connection is not a silent one
				silent = time.Now()
				l.silenced.Store(1)
			}
			select {
			case at := <-lost:
				if took := at.Sub(silent); took < 0 || took > lease {
					t.Errorf("it was noticed after %v", took)
				}
			case <-ctx.Done():
				t.Error("it was never noticed")
			}
		})
	}
}

func TestTheOperatorsStreamsAreUsedAsTheyAre(t *testing.T) {
	t.Parallel()
	s := natstest.Start(t, func(o *server.Options) {
		if err := o.ProcessConfigString(`accounts { GAMES { jetstream { max_bytes_required: true }, users [{user: ada, password: sesame}] } }`); err != nil {
			t.Fatal(err)
		}
	})
	s.URL = strings.Replace(s.URL, "//", "//ada:sesame@", 1)
	if _, err := queue.Connect(t.Context(), extra.Options{URL: s.URL, Note: t.Logf}); !strings.Contains(fmt.Sprint(err), "stream ISOTICK_JOBS") {
		t.Errorf("without the streams: %v", err)
	}
	conn := must(nats.Connect(s.URL))
	defer conn.Close()
	js := must(jetstream.New(conn))
	const size = 8 << 20
	must(js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "ISOTICK_JOBS", Subjects: []string{"isotick.jobs.>"}, Retention: jetstream.WorkQueuePolicy, MaxBytes: size}))
	results := must(js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "ISOTICK_RESULTS", Subjects: []string{"isotick.results.>"}, MaxBytes: size}))
	must(js.CreateObjectStore(t.Context(), jetstream.ObjectStoreConfig{Bucket: string(queue.Scratch), MaxBytes: size}))

	c := connect(t, s)
	work(t, c, chess, func(int) error { return nil })
	want(t, squares(t, c, 3), "0, 1, 4")
	if err := c.Put(t.Context(), queue.File{Bucket: queue.Scratch, Name: "map"}, strings.NewReader("land")); err != nil {
		t.Error(err)
	}
	if config := must(results.Info(t.Context())).Config; config.MaxBytes != size || config.MaxAge != 0 {
		t.Errorf("the stream has become %+v", config)
	}
}
