//go:build !js

package server

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// archiveCost is how many more requests it counts as to have a replay read.
const archiveCost = 9

// archived describes a match that the server has forgotten, from its replay. A replay
// that is not finished may hold the secrets of a match that goes on, and is passed over.
func (s *Server) archived(r *http.Request) (MatchInfo, error) {
	id := r.PathValue("id")
	if s.config.Folder == "" || !idPattern.MatchString(id) {
		return MatchInfo{}, errNoMatch
	}
	file, err := os.Open(filepath.Join(s.config.Folder, id+".isr"))
	if err != nil {
		return MatchInfo{}, errNoMatch
	}
	defer func() { _ = file.Close() }() // it was only read
	if !s.gate.allow(r.RemoteAddr, archiveCost) {
		return MatchInfo{}, errTooFast
	}
	reader, err := replay.NewReader(file)
	if err != nil {
		return MatchInfo{}, errNoMatch
	}
	end, finished := reader.End()
	if !finished {
		return MatchInfo{}, errNoMatch
	}
	h := reader.Header
	info := MatchInfo{
		ID: id, Link: invite{s.site, id, s.pin}.String(), Game: h.Game, Options: h.Options, Seed: h.Seed,
		Phase: netplay.Finished.String(), Started: true, Tick: end, Seats: []SeatInfo{}, Archived: true,
		Result: &Result{Hash: h.Hash, Stats: statsOf(reader.Claims()), Figures: s.figuresOf(h.Game, reader.Claims()), Replay: file.Name(), HasReplay: true},
	}
	for i, name := range h.Names {
		info.Seats = append(info.Seats, SeatInfo{Seat: sim.Seat(i + 1), Name: name})
	}
	if end > h.Start && reader.Seek(end-1) == nil {
		if last, err := reader.Next(); err == nil {
			info.Result.Hash = last.Hash
		}
	}
	return info, nil
}

var errNoReplay = problem{http.StatusNotFound, "the server has no replay of this match"}

// sendReplay gives whoever may watch a match its whole replay, once it is finished.
func (s *Server) sendReplay(w http.ResponseWriter, r *http.Request) (any, error) {
	_, err := s.signIn(r)
	var info MatchInfo
	if m := s.match(r.PathValue("id")); m != nil {
		info = m.Info()
	} else if err == nil {
		info, err = s.archived(r)
	}
	switch {
	case err != nil:
		return nil, err
	case info.Result == nil:
		return nil, errNotFinished
	case !info.Result.HasReplay:
		return nil, errNoReplay
	case !info.Archived && !s.gate.allow(r.RemoteAddr, archiveCost):
		return nil, errTooFast
	}
	file, err := os.Open(info.Result.Replay)
	if err != nil {
		return nil, errNoReplay
	}
	defer func() { _ = file.Close() }() // it was only read
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%s.isr"`, info.Game, info.ID))
	http.ServeContent(w, r, "", time.Time{}, file)
	return answered{}, nil
}
