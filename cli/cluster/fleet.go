//go:build !js

package cluster

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/url"
	"sync"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/server"
)

// A member is one of some servers that share a lobby, store their finished matches
// and have them verified. Without failover, no match waits for NATS.
type member struct {
	cluster *queue.Cluster
	board   *queue.Board
	outbox  *outbox
	log     *slog.Logger

	stop    context.CancelFunc
	running sync.WaitGroup
}

func (c cluster) Join(config *server.Config) (leave func(context.Context)) {
	if !c.Connected() {
		c.Note("NATS cannot be reached yet; the lobby is not shared until it can")
	}
	ctx, stop := context.WithCancel(context.Background())
	m := &member{cluster: c.Cluster, board: c.NewBoard(), outbox: newOutbox(c.Cluster, config.Folder, config.Log), log: config.Log, stop: stop}
	config.OnChange, config.Elsewhere, config.Page = m.announce, m.others, m.withVerdicts(config.Page)
	if c.Failover {
		config.Failover = m
	}
	m.running.Go(func() {
		if err := m.board.Run(ctx); ctx.Err() == nil {
			m.log.Error("the lobby is no longer shared", "error", err)
		}
	})
	m.running.Go(func() { m.outbox.run(ctx) })
	return m.leave
}

// leave sends the replays that wait, for as long as the context allows. Any
// that are left go at the next start.
func (m *member) leave(ctx context.Context) {
	m.stop()
	m.running.Wait()
	if m.cluster.Connected() {
		m.outbox.sendAll(ctx)
	}
}

func (m *member) announce(info server.MatchInfo) {
	if info.Elsewhere {
		m.board.Withdraw(info.ID)
		return
	}
	finished := info.Result != nil
	if finished && info.Result.Replay != "" {
		m.outbox.add(info.Result.Replay)
	}
	info.Chat = nil
	notice, _ := json.Marshal(info) // plain data always marshals
	m.board.Post(info.ID, notice, finished)
}

func (m *member) others() (matches []server.MatchInfo) {
	for _, notice := range m.board.Notices() {
		var info server.MatchInfo
		if json.Unmarshal(notice, &info) != nil {
			continue
		}
		// Pages follow the link, so it must not be a script.
		if link, err := url.Parse(info.Link); err == nil && (link.Scheme == "http" || link.Scheme == "https") {
			matches = append(matches, info)
		}
	}
	return matches
}
