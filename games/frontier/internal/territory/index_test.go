package territory

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/rng"
)

const lastPlayer = 4

func (m *model) index() *Index {
	const oceanTile terrain.Tile = 0x20
	board := &terrain.Map{Width: m.width, Height: m.height}
	for _, holder := range m.holders {
		tile, fixed := map[state.PlayerID]terrain.Tile{Ocean: oceanTile, Lake: terrain.Water, Impassable: terrain.Impassable}[holder]
		if !fixed {
			tile = terrain.Land(0)
		}
		board.Tiles = append(board.Tiles, byte(tile))
	}
	x := New(board, lastPlayer)
	for t, holder := range m.holders {
		if IsLand(holder) {
			x.Set(state.Tile(t), holder)
		}
	}
	return x
}

// paint fills or outlines a random rectangle.
func (m *model) paint(r *rng.Rand, side int, set func(t int)) {
	left, top, width, height, hollow := r.IntN(m.width), r.IntN(m.height), 1+r.IntN(side), 1+r.IntN(side), r.IntN(3) == 0
	for y := top; y < min(top+height, m.height); y++ {
		for x := left; x < min(left+width, m.width); x++ {
			if !hollow || x == left || y == top || x == left+width-1 || y == top+height-1 {
				set(y*m.width + x)
			}
		}
	}
}

func randomModel(r *rng.Rand) *model {
	m := &model{width: 8 + r.IntN(70), height: 8 + r.IntN(10)}
	m.holders = slices.Repeat([]state.PlayerID{1}, m.width*m.height)
	for _, holder := range []state.PlayerID{Lake, Lake, Impassable, Ocean} {
		m.paint(r, 6, func(t int) { m.holders[t] = holder })
	}
	return m
}

// playRandomly repaints random maps, and calls check after each few strokes. Some reach
// the index tile by tile, and some by loading it whole.
func playRandomly(t *testing.T, check func(m *model, x *Index, r *rng.Rand)) {
	seeds := uint64(60)
	if testing.Short() {
		seeds = 6
	}
	for seed := range seeds {
		r := rng.New(seed)
		m := randomModel(r)
		x := m.index()
		for round := 0; round < 25 && !t.Failed(); round++ {
			reload := round%4 == 1
			for range 1 + r.IntN(6) {
				owner := state.PlayerID(max(r.IntN(lastPlayer+1), r.IntN(2)))
				m.paint(r, 1+r.IntN(10), func(t int) {
					if IsLand(m.holders[t]) {
						m.holders[t] = owner
					}
					if IsLand(m.holders[t]) && !reload {
						x.Set(state.Tile(t), owner)
					}
				})
			}
			if reload {
				x.Load(func(t state.Tile) state.PlayerID { return m.holders[t] })
			}
			if check(m, x, r); t.Failed() {
				t.Logf("seed %d, round %d", seed, round)
			}
		}
	}
}

func tilesIn(runs []Run) (tiles []int) {
	for _, r := range runs {
		for t := r.From; t < r.To; t++ {
			tiles = append(tiles, int(t))
		}
	}
	return tiles
}

func pocketsOf(m *model, x *Index, p state.PlayerID, enemies []state.PlayerID) (pockets []plainPocket) {
	for _, pocket := range x.Pockets(p, int32(len(m.tilesOf(p))), func(q state.PlayerID) bool { return slices.Contains(enemies, q) }) {
		pockets = append(pockets, plainPocket{slices.Sorted(slices.Values(tilesIn(pocket.Runs))), slices.Clone(pocket.Captors)})
	}
	return pockets
}

func TestPocketsEqualBruteForce(t *testing.T) {
	sole, shared := 0, 0
	playRandomly(t, func(m *model, x *Index, r *rng.Rand) {
		p, friend := state.PlayerID(1+r.IntN(lastPlayer)), state.PlayerID(r.IntN(2*lastPlayer))
		enemies := slices.DeleteFunc([]state.PlayerID{1, 2, 3, 4}, func(q state.PlayerID) bool { return q == p || q == friend })
		want := m.pockets(p, enemies)
		if got := pocketsOf(m, x, p, enemies); !reflect.DeepEqual(got, want) {
			t.Errorf("pockets of player %d:\n got %v\nwant %v", p, got, want)
		}
		for _, pocket := range want {
			if len(pocket.captors) == 1 {
				sole++
			} else {
				shared++
			}
		}
	})
	if sole < 20 || shared < 20 {
		t.Errorf("only %d pockets with one captor and %d with several were compared", sole, shared)
	}
}

func TestBordersEqualBruteForce(t *testing.T) {
	playRandomly(t, func(m *model, x *Index, r *rng.Rand) {
		p := state.PlayerID(1 + r.IntN(lastPlayer))
		tiles := m.tilesOf(p)
		if got := tilesIn(x.AppendRuns(nil, p)); !slices.Equal(got, tiles) {
			t.Errorf("land: got %v, want %v", got, tiles)
		}
		got, want := map[state.PlayerID]int32{}, m.borders(tiles)
		for _, n := range x.AppendNeighbours(nil, p) {
			got[n.Holder] = n.Border
		}
		if delete(want, p); !maps.Equal(got, want) {
			t.Errorf("neighbours: got %v, want %v", got, want)
		}
		for _, other := range []state.PlayerID{state.Nobody, p%lastPlayer + 1, Ocean, Lake} {
			border, want := x.AppendBorder(nil, p, other), m.touching(tiles, other)
			slices.Sort(border)
			if !slices.EqualFunc(border, want, func(a state.Tile, b int) bool { return int(a) == b }) || x.Touches(p, other) != (len(want) > 0) {
				t.Errorf("border with %d: got %v, want %v", other, border, want)
			}
		}
	})
}

func TestAnswersAreTheSameColdAndWarm(t *testing.T) {
	playRandomly(t, func(m *model, warm *Index, r *rng.Rand) {
		cold, p, seed := m.index(), state.PlayerID(1+r.IntN(lastPlayer)), r.Uint64()
		answers := func(x *Index) []any {
			tile, ok := x.RandomTile(p, rng.New(seed))
			if ok && m.holders[tile] != p {
				t.Errorf("random tile %d is not player %d's", tile, p)
			}
			return []any{x.AppendNeighbours(nil, p), x.AppendBorder(nil, p, p%lastPlayer+1), tile, ok}
		}
		if a, b := answers(cold), answers(warm); !reflect.DeepEqual(a, b) {
			t.Errorf("cold %v, warm %v", a, b)
		}
	})
}

// drawn reads a map: digits are players, '.' free land, '~' ocean and 'o' lake.
func drawn(picture string) *model {
	rows := strings.Fields(picture)
	m := &model{width: len(rows[0]), height: len(rows)}
	for _, c := range strings.Join(rows, "") {
		holder, special := map[rune]state.PlayerID{'.': state.Nobody, '~': Ocean, 'o': Lake}[c]
		if !special {
			holder = state.PlayerID(c - '0')
		}
		m.holders = append(m.holders, holder)
	}
	return m
}

func TestWhatPlayerOneLoses(t *testing.T) {
	for name, test := range map[string]struct {
		picture string
		lost    int
	}{
		"a gap behind a front":             {"22222 22122 22222 11111", 1},
		"all, to a single encloser":        {"22222 21112 21112 22222", 6},
		"nothing to two enclosers":         {"22233 21113 21113 22233", 0},
		"a lesser piece to two enclosers":  {"22233 22133 22233 11111", 1},
		"a lake shore inside an enemy":     {"22222 211o2 211o2 22222", 4},
		"nothing, with a way over a lake":  {"22222 211o3 211o3 22222", 0},
		"nothing, with a crater":           {"2222222 2111112 211.112 2111112 2222222", 0},
		"nothing, open with an enclave":    {"~11111 ~11211 ~11111", 0},
		"nothing, on an island in a lake":  {"3333333 3ooooo3 3o111o3 3o121o3 3o111o3 3ooooo3 3333333", 0},
		"nothing to an enclave and isles":  {"2~~~~~~~~ ~~33344~~ ~~31114~~ ~~31214~~ ~~31114~~ ~~33344~~ ~~~~~~~~2", 0},
		"nothing to a horseshoe around it": {"22222 21112 21112 22322", 0},
	} {
		m, lost := drawn(test.picture), 0
		for _, pocket := range pocketsOf(m, m.index(), 1, []state.PlayerID{2, 3, 4}) {
			lost += len(pocket.tiles)
		}
		if lost != test.lost {
			t.Errorf("%s: lost %d tiles, want %d", name, lost, test.lost)
		}
	}
}
