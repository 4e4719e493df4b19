package queue

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/internal/tests/natstest"
)

func TestExactlyOneClaimWinsAJournalAndFencesItsWriter(t *testing.T) {
	server := natstest.Start(t)
	process := func(name string) *Journals {
		c, err := Connect(t.Context(), extra.Options{URL: server.URL, Lease: time.Second, Note: func(string, ...any) {}})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(c.Close)
		return c.Journals(name)
	}
	writer, want := process("writer").Create("match"), [][]byte{[]byte("first"), bytes.Repeat([]byte("long"), 700_000), []byte("last")}
	for _, record := range slices.Insert(slices.Clone(want), 1, nil) {
		if err := writer.Append(t.Context(), record); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.insist(t.Context(), writer.message(markMore, []byte("half a record"))); err != nil {
		t.Fatal(err)
	}

	var rivals sync.WaitGroup
	won, silent := make(chan *Journal, 4), time.Now()
	for i := range cap(won) {
		rival := process(fmt.Sprint("rival ", i))
		rivals.Go(func() {
			for len(won) == 0 && time.Since(silent) < time.Minute {
				_ = rival.Claim(t.Context(), func(string) bool { return len(won) == 0 }, func(_ string, j *Journal, records [][]byte) {
					if won <- j; !slices.EqualFunc(records, want, bytes.Equal) || time.Since(silent) < time.Second {
						t.Errorf("after %v it has %d records", time.Since(silent), len(records))
					}
				})
				time.Sleep(10 * time.Millisecond)
			}
		})
	}
	rivals.Wait()
	if err := writer.Append(t.Context(), []byte("late")); !errors.Is(err, ErrFenced) {
		t.Errorf("the first writer's append gave %v", err)
	}
	writers := 0
	for range len(won) {
		if (<-won).Append(t.Context(), []byte("next")) == nil {
			writers++
		}
	}
	if writers != 1 {
		t.Errorf("%d processes can write", writers)
	}
}
