//go:build !js

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

const (
	// firstClaimTime is how long a shared store may hold up the server's start.
	firstClaimTime = 2 * time.Second
	claimInterval  = 250 * time.Millisecond
	// revisionsPerGeneration keeps a resumed match's revisions above all that it had before.
	revisionsPerGeneration = 1 << 32
)

// openStore chooses where journals go, and resumes the matches that are there.
func (s *Server) openStore() {
	_, port, _ := net.SplitHostPort(s.tcp.Addr().String())
	if s.config.Folder != "" {
		s.folder = newFolderStore(livePath(s.config.Folder, port), s.signer.secret())
		s.store = s.folder
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	s.stopClaiming = func() {
		stop()
		<-stopped
	}
	if s.config.Failover != nil {
		machine, _ := os.Hostname()
		address := strings.Replace(invite{s.site, "", s.pin}.String(), invitePath, "", 1)
		s.store = s.config.Failover.Join(machine+"/"+s.tcp.Addr().String(), address)
	}
	first, cancel := context.WithTimeout(ctx, firstClaimTime)
	defer cancel()
	if err := s.claim(first); err != nil {
		s.config.Log.Error("unfinished matches could not be read", "error", err.Error())
	}
	go func() {
		defer close(stopped)
		for s.config.Failover != nil && ctx.Err() == nil {
			s.tellOfFallbacks()
			select {
			case <-time.After(claimInterval):
				_ = s.claim(ctx) // the store says when it cannot be reached
			case <-ctx.Done():
			}
		}
	}()
}

func (s *Server) claim(ctx context.Context) error {
	if s.store == nil {
		return nil
	}
	wanted := func(id string) bool {
		_, unfit := s.unfit.Load(id)
		return idPattern.MatchString(id) && s.match(id) == nil && !unfit
	}
	return s.store.Claim(ctx, wanted, func(id string, j Journal, records [][]byte) {
		if err := s.resume(id, j, records); err != nil {
			s.config.Log.Error("match cannot be resumed here", "match", id, "error", errors.Join(err, j.Release()).Error())
			s.unfit.Store(id, true)
		}
	})
}

// Resumed returns the unfinished matches that [Server.Create] made in an earlier run of
// the server, or on another one, and that go on here.
func (s *Server) Resumed() []*Match {
	return slices.DeleteFunc(s.allMatches(), func(m *Match) bool { return !m.own || m.generation == 0 || m.finished() })
}

func (s *Server) resume(id string, j Journal, records [][]byte) error {
	var c charter
	if len(records) == 0 || !bytes.HasPrefix(records[0], []byte{charterRecord}) || json.Unmarshal(records[0][1:], &c) != nil {
		return errors.New("its journal does not begin with its settings")
	}
	game, err := isotick.FindGame(s.config.Games, c.Config.Game)
	if err != nil {
		return err
	}
	file, err := replay.NewReader(bytes.NewReader(c.Header))
	if err != nil {
		return err
	}
	r, err := latestRoom(records)
	if err != nil {
		return err
	}
	if r.Options != nil {
		file.Header.Options, file.Header.Hash = r.Options, r.FirstHash
	}
	described := &netplay.Match{Header: file.Header, Seats: c.Seats, InputSize: c.InputSize, Mode: c.Mode}
	m := s.blankMatch(id, c.Config, described)
	m.hostToken, m.created, m.own, m.stateSize, m.recording.resumed = c.HostToken, c.Created, c.Own, c.StateSize, true
	if m.alwaysSimulates() {
		s.budget.grow(m, m.memoryFor(m.stateSize))
	}
	if err = m.openRelay(game, described); err == nil {
		err = m.restore(records[1:], r)
	}
	if m.keeper.journal = j; err == nil {
		err = s.add(m)
	}
	if err != nil {
		s.budget.release(m)
		m.recording.close()
	}
	return err
}

func latestRoom(records [][]byte) (r room, err error) {
	for _, record := range slices.Backward(records) {
		if latest, isRoom := bytes.CutPrefix(record, []byte{roomRecord}); isRoom {
			err = json.Unmarshal(latest, &r)
			break
		}
	}
	return r, err
}

func (m *Match) restore(records [][]byte, r room) error {
	for _, record := range records {
		if batch, isBatch := bytes.CutPrefix(record, []byte{relayRecord}); isBatch {
			if err := m.relay.Restore(batch); err != nil {
				return err
			}
		}
	}
	m.generation, m.patient, m.paused, m.chat = r.Generation+1, r.Patient, r.Paused, r.Chat
	m.hosted, m.lastID, m.bans, m.endedBy = r.Hosted, r.LastMember, r.Bans, r.EndedBy
	m.revision, m.status = int64(m.generation)*revisionsPerGeneration, m.relay.Status()
	if m.relay.SetPaused(r.Paused); r.Started || m.status.Phase != netplay.Waiting {
		m.start()
	}
	for i := range m.seats {
		m.seats[i].closed = slices.ContainsFunc(r.Closed, func(n sim.Seat) bool { return int(n) == i+1 })
	}
	for _, stored := range r.Members {
		if int(stored.Seat) > len(m.seats) || len(stored.Key) != len(tokenKey{}) {
			return fmt.Errorf("its journal has a bad member in seat %d", stored.Seat)
		}
		who := &member{key: tokenKey(stored.Key), seat: stored.Seat, name: stored.Name, chat: rate.NewLimiter(rate.Every(chatInterval), chatBurst)}
		if who.id, who.trace = stored.ID, stored.Trace; who.id == r.Host {
			m.host = who
		}
		if m.members[who.key] = who; who.seat != 0 {
			m.seats[who.seat-1].member = who
		}
	}
	return nil
}

// tellOfFallbacks gives each match the links under which other servers would run it.
func (s *Server) tellOfFallbacks() {
	addresses := s.config.Failover.Addresses()
	for _, m := range s.allMatches() {
		var links []string
		for _, address := range addresses {
			site, pin, _ := strings.Cut(address, "#")
			link := strings.TrimSuffix(site+invitePath+m.id+"#"+pin, "#")
			if _, err := parseInvite(link); err == nil && !slices.Contains(links, link) {
				links = append(links, link)
			}
		}
		m.with(func() { m.setFallbacks(links) })
	}
}

// maxFallbacks is as many as a relay passes on.
const maxFallbacks = 16

// setFallbacks puts the servers that are up first. The others stay, since they may only
// be out of touch with the store.
func (m *Match) setFallbacks(links []string) {
	for _, old := range m.fallbacks {
		if !slices.Contains(links, old) {
			links = append(links, old)
		}
	}
	if links = links[:min(len(links), maxFallbacks)]; !slices.Equal(links, m.fallbacks) {
		m.fallbacks = links
		m.relay.SetFallbacks(links)
		m.touch()
	}
}
