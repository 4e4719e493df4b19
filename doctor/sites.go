package doctor

import (
	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// siteSums sum up where one tick drew random numbers. Sites count once by name
// and once by their rank in order of first use, which an edit that only moves
// lines leaves alone. Each is summed with and without regard to order.
type siteSums struct {
	Names       uint32 `json:"names"`
	NamesInTurn uint32 `json:"names_in_turn"`
	Ranks       uint32 `json:"ranks"`
	RanksInTurn uint32 `json:"ranks_in_turn"`
}

// swapped reports whether two ticks drew at the same sites in another order.
func (a siteSums) swapped(b siteSums) bool {
	if a.Names == b.Names {
		return a.NamesInTurn != b.NamesInTurn
	}
	return a.Ranks == b.Ranks && a.RanksInTurn != b.RanksInTurn
}

// A siteOrder follows the draws of a simulation.
type siteOrder struct {
	ranks map[string]uint32
	sums  siteSums
}

func followSites(s *sim.Simulation) *siteOrder {
	o := &siteOrder{ranks: map[string]uint32{}}
	s.Observe(sim.Observer{Draw: func(_ sim.Task, d rng.Draw) { o.add(d.Site) }})
	return o
}

func (o *siteOrder) add(site string) {
	const multiplier = 16777619
	if o.ranks[site] == 0 {
		o.ranks[site] = uint32(len(o.ranks) + 1)
	}
	name, rank := uint32(xxh3.HashString(site)), uint32(xxh3.HashSeed(nil, uint64(o.ranks[site])))
	o.sums.Names, o.sums.NamesInTurn = o.sums.Names+name, o.sums.NamesInTurn*multiplier+name
	o.sums.Ranks, o.sums.RanksInTurn = o.sums.Ranks+rank, o.sums.RanksInTurn*multiplier+rank
}

// rank is 0 unless draws are followed.
func (o *siteOrder) rank(site string) uint32 {
	if o == nil {
		return 0
	}
	return o.ranks[site]
}

// take returns the sums since it was last called.
func (o *siteOrder) take() siteSums {
	sums := o.sums
	o.sums = siteSums{}
	return sums
}
