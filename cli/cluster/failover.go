//go:build !js

package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/server"
)

// A relayNotice on the board says that a server can take matches over.
type relayNotice struct {
	Relay string `json:"relay"`
}

// Join is that of [server.Failover].
func (m *member) Join(name, address string) server.Store {
	notice, _ := json.Marshal(relayNotice{address}) // plain data always marshals
	m.board.Post("relay-"+rand.Text(), notice, false)
	return store{m.cluster.Journals(name)}
}

// Addresses is that of [server.Failover].
func (m *member) Addresses() (addresses []string) {
	for _, value := range m.board.Notices() {
		var notice relayNotice
		if json.Unmarshal(value, &notice) == nil && notice.Relay != "" {
			addresses = append(addresses, notice.Relay)
		}
	}
	slices.Sort(addresses)
	return addresses
}

type store struct{ *queue.Journals }

func (s store) Create(id string) server.Journal { return journal{s.Journals.Create(id)} }

func (s store) Claim(ctx context.Context, wanted func(string) bool, take func(string, server.Journal, [][]byte)) error {
	return s.Journals.Claim(ctx, wanted, func(id string, j *queue.Journal, records [][]byte) { take(id, journal{j}, records) })
}

type journal struct{ *queue.Journal }

func (j journal) Append(ctx context.Context, record []byte) error {
	err := j.Journal.Append(ctx, record)
	if errors.Is(err, queue.ErrFenced) {
		return fmt.Errorf("%w, or NATS has lost it", server.ErrTakenOver)
	}
	return err
}
