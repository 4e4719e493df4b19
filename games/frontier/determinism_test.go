package frontier

import (
	"bytes"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/rules"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// busySeed gives a chaos in which everything happens within busyTicks.
const busySeed, busyTicks = 2, 1300

func busy(t *testing.T) *match {
	m, _ := chaos(t, busySeed, "none")
	return m
}

func (m *match) wantHash(want string) {
	m.t.Helper()
	if got := m.Hash().String(); got != want {
		m.t.Errorf("hash %s, want %s", got, want)
	}
}

func TestPinnedLandGame(t *testing.T) {
	for i, want := range []string{"21a669186c5d6624", "810c6f2e31d96943"} {
		config := smallMatch(t, 7, 240, 160, sim.Options{"players": "2", "bots": "12"})
		config.Version = i + 1
		m := start(t, config)
		m.play(1200)
		m.wantPositive("tiles_conquered", "players_alive")
		m.wantHash(want)
	}
}

func TestPinnedWholeGame(t *testing.T) {
	for i, want := range []string{"e2451219019a593b", "db42fc979f0e7c4d"} {
		m, _ := chaosOn(t, sim.Version{Rules: i + 1}, busySeed, "none")
		m.play(busyTicks)
		m.wantPositive(activities...)
		m.wantHash(want)
	}
}

func TestSnapshotsContinueIdentically(t *testing.T) {
	unbroken, rolledBack, rounds := busy(t), busy(t), scaled(3, 9, 20)
	var saved ecs.Snapshot
	for round := range rounds {
		portable, err := unbroken.MarshalBinary()
		unbroken.must(err)
		joiner := busy(t)
		joiner.must(joiner.UnmarshalBinary(portable))

		// The mispredicted ticks have no commands from the seats.
		rolledBack.must(rolledBack.Save(&saved))
		rolledBack.must(rolledBack.Advance(1 + 13*round))
		rolledBack.must(rolledBack.Restore(&saved))

		for _, m := range []*match{unbroken, joiner, rolledBack} {
			m.play(157)
		}
		joiner.wantSameAs(unbroken)
		rolledBack.wantSameAs(unbroken)
	}
	unbroken.wantPositive(activities[:scaled(2, len(activities), len(activities))]...)
}

func TestCheckModeAndWorkersChangeNothing(t *testing.T) {
	plain, checked, parallel := busy(t), busy(t), busy(t)
	checked.EnableChecks()
	parallel.SetWorkers(8)
	for _, m := range []*match{plain, checked, parallel} {
		m.play(scaled(330, busyTicks, busyTicks))
	}
	checked.wantSameAs(plain)
	parallel.wantSameAs(plain)
	plain.wantPositive("tiles_conquered")
}

// A view asks where a boat would go, or what a bomb would hit, on one peer alone.
func TestExtraQueriesChangeNoHash(t *testing.T) {
	var peer *rules.Match
	config := smallMatch(t, 2, 360, 220, sim.Options{"bots": "10"})
	asking := startGame(t, variant(func(m *rules.Match) { peer = m }), config)
	silent, r, answered := start(t, config), rng.New(1), 0
	for range scaled(400, 1200, 1200) {
		asking.play(1)
		silent.play(1)
		p, x, y := peer.Player(state.PlayerID(1+r.IntN(int(peer.LastPlayer())))), int32(r.IntN(360)), int32(r.IntN(220))
		if peer.Intents.Boat.Check(p, intent.Boat{X: x, Y: y}) == nil {
			answered++
		}
		peer.Exposed(state.AtomBomb, state.Point{X: int16(x), Y: int16(y)})
		peer.Territory.Pockets(p.ID, p.Tiles, func(state.PlayerID) bool { return true })
	}
	if asking.wantSameAs(silent); answered == 0 {
		t.Error("no query had an answer")
	}
}

// record plays a match into a replay with some display names.
func (m *match) record(config sim.Config, names []string, ticks int) *bytes.Buffer {
	m.t.Helper()
	header, err := replay.NewHeader(m.Simulation, config.Assets)
	m.must(err)
	header.Names = names
	var file bytes.Buffer
	recorder, err := replay.NewRecorder(&file, m.Simulation, header)
	m.must(err)
	m.runner.Layers.Record = []sim.Layer{recorder.Record}
	m.play(ticks)
	m.must(recorder.Close())
	return &file
}

func verify(file *bytes.Buffer) (*replay.Player, error) {
	reader, err := replay.NewReader(file)
	if err != nil {
		return nil, err
	}
	player, err := replay.NewPlayer(reader, Game.Reopen)
	if err != nil {
		return nil, err
	}
	return player, player.Verify()
}

func TestDisplayNamesChangeNoHash(t *testing.T) {
	config, hashes := smallMatch(t, 4, 200, 120, sim.Options{"players": "2", "bots": "5"}), map[ecs.Hash]bool{}
	for _, names := range [][]string{{"Ada", "Bo"}, {"Zoë", "[clan] 名前"}} {
		m := start(t, config)
		player, err := verify(m.record(config, names, 500))
		m.must(err)
		m.wantPositive("tiles_conquered")
		hashes[m.Hash()], hashes[player.Sim.Hash()] = true, true
	}
	if len(hashes) != 1 {
		t.Errorf("hashes differ: %v", hashes)
	}
}

func TestAChangedTableIsReportedAsThat(t *testing.T) {
	config := smallMatch(t, 4, 200, 120, sim.Options{"bots": "5"})
	file := start(t, config).record(config, nil, 1)
	rulebook.Warships.Health++
	defer func() { rulebook.Warships.Health-- }()
	if _, err := verify(file); err == nil || !strings.Contains(err.Error(), "rules.warships") {
		t.Errorf("got %v, want the table's name", err)
	}
}
