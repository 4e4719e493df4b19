package graph_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/graph"
	"github.com/isotick/isotick/rng"
)

const friends graph.Key = "friends"

type network struct {
	*graph.Graph
	world *ecs.World
	nodes []ecs.Entity
}

func newNetwork(nodes int) network {
	w := ecs.NewWorld()
	n := network{friends.Register(w), w, make([]ecs.Entity, nodes)}
	for i := range n.nodes {
		n.nodes[i] = w.Spawn()
	}
	return n
}

func (n network) edges() (ends int) {
	for _, e := range n.nodes {
		ends += n.Degree(e)
	}
	return ends / 2
}

// clustering returns the share of pairs of a node's neighbours that are connected.
func (n network) clustering() float64 {
	var closed, pairs float64
	for _, e := range n.nodes {
		around := slices.Collect(n.Neighbours(e))
		for i, a := range around {
			for _, b := range around[:i] {
				if pairs++; n.Connected(a, b) {
					closed++
				}
			}
		}
	}
	return closed / pairs
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEdgesComeAndGoAsInPlainLists(t *testing.T) {
	n, r, lists := newNetwork(12), rng.New(1), map[ecs.Entity][]ecs.Entity{}
	drop := func(from, e ecs.Entity) {
		lists[from] = slices.DeleteFunc(lists[from], func(other ecs.Entity) bool { return other == e })
	}
	for range 3000 {
		i := r.IntN(12)
		a, b := n.nodes[i], n.nodes[r.IntN(12)]
		switch had, choice := slices.Contains(lists[a], b), r.IntN(20); {
		case choice == 0:
			n.world.Destroy(a)
			for _, other := range lists[a] {
				drop(other, a)
			}
			if n.nodes[i], lists[a] = n.world.Spawn(), nil; n.Connect(a, b) || n.Connect(b, a) {
				t.Fatal("a destroyed node got an edge")
			}
		case choice < 8:
			drop(a, b)
			if drop(b, a); n.Disconnect(a, b) != had {
				t.Fatalf("Disconnect is wrong about %s and %s", a, b)
			}
		case n.Connect(a, b) != (!had && a != b):
			t.Fatalf("Connect is wrong about %s and %s", a, b)
		case !had && a != b:
			lists[a], lists[b] = append(lists[a], b), append(lists[b], a)
		}
		for _, e := range n.nodes {
			one, ok := n.RandomNeighbour(r, e)
			if got := slices.Collect(friends.In(n.world.Reader()).Neighbours(e)); !slices.Equal(got, lists[e]) || ok != (len(got) > 0) || ok != slices.Contains(got, one) {
				t.Fatalf("%s has the neighbours %v and picks %s, want %v", e, got, one, lists[e])
			}
		}
	}
}

func TestEachPairOfARandomNetworkIsEquallyLikely(t *testing.T) {
	var counts [5][5]int
	r := rng.New(2)
	for range 1000 {
		n := newNetwork(5)
		must(t, n.ConnectRandom(r, n.nodes, fixed.Ratio(3, 10)))
		for i, e := range n.nodes {
			for other := range n.Neighbours(e) {
				counts[i][other.Index()]++
			}
		}
	}
	for i := range counts {
		for j, count := range counts[i][:i] {
			if count < 250 || count > 350 {
				t.Errorf("nodes %d and %d were connected in %d of 1,000 networks", i, j, count)
			}
		}
	}
	full := newNetwork(30)
	if must(t, full.ConnectRandom(r, full.nodes, fixed.Int(1))); full.edges() != 435 {
		t.Errorf("a probability of 1 gives %d edges", full.edges())
	}
}

// A ring has the clustering 3(k − 2) / 4(k − 1), and rewiring keeps a triangle with
// probability (1 − p)³.
func TestASmallWorldHasTheExpectedClustering(t *testing.T) {
	for _, p := range []fixed.Num{{}, fixed.Ratio(1, 10), fixed.Int(1)} {
		n := newNetwork(1000)
		must(t, n.ConnectSmallWorld(rng.New(3), n.nodes, 10, p))
		if want := 2.0 / 3 * math.Pow(1-p.Float64(), 3); n.edges() != 5000 || math.Abs(n.clustering()-want) > 0.02 {
			t.Errorf("p = %s: %d edges with a clustering of %.3f, want %.3f", p, n.edges(), n.clustering(), want)
		}
	}
	full := newNetwork(5)
	if must(t, full.ConnectSmallWorld(rng.New(3), full.nodes, 4, fixed.Int(1))); full.edges() != 10 {
		t.Errorf("a complete network has %d edges after rewiring", full.edges())
	}
}

// The share of nodes with degree k tends to 2m(m + 1) / k(k + 1)(k + 2).
func TestPreferentialAttachmentGivesAPowerLaw(t *testing.T) {
	const nodes, m = 10_000, 2
	n, counts := newNetwork(nodes), map[int]float64{}
	must(t, n.ConnectPreferential(rng.New(4), n.nodes, m))
	for _, e := range n.nodes {
		counts[n.Degree(e)]++
	}
	for k := m; k < 12; k++ {
		if want := nodes * 2 * m * (m + 1) / float64(k*(k+1)*(k+2)); math.Abs(counts[k]-want) > 4*math.Sqrt(want) {
			t.Errorf("%v nodes have the degree %d, want %.0f", counts[k], k, want)
		}
	}
	if n.edges() != 3+m*(nodes-3) {
		t.Errorf("there are %d edges", n.edges())
	}
}

func TestGeneratorsRefuseWhatTheyCannotMake(t *testing.T) {
	n, r, half := newNetwork(6), rng.New(5), fixed.Ratio(1, 2)
	n.Connect(n.nodes[4], n.nodes[5])
	for want, err := range map[string]error{
		"probability is 2":  n.ConnectRandom(r, n.nodes[:4], fixed.Int(2)),
		"already has edges": n.ConnectRandom(r, n.nodes, half),
		"listed twice":      n.ConnectRandom(r, slices.Concat(n.nodes[:2], n.nodes[:1]), half),
		"does not exist":    n.ConnectRandom(r, []ecs.Entity{{}}, half),
		"the degree 3":      n.ConnectSmallWorld(r, n.nodes[:4], 3, half),
		"the degree 4":      n.ConnectSmallWorld(r, n.nodes[:4], 4, half),
		"attach to 4":       n.ConnectPreferential(r, n.nodes[:4], 4),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || n.edges() != 1 {
			t.Errorf("got %v and %d edges, want %q", err, n.edges(), want)
		}
	}
}

func TestPinnedNetworks(t *testing.T) {
	n, r := newNetwork(60), rng.New(6)
	must(t, n.ConnectRandom(r, n.nodes[:20], fixed.Ratio(1, 5)))
	must(t, n.ConnectSmallWorld(r, n.nodes[20:40], 4, fixed.Ratio(1, 5)))
	must(t, n.ConnectPreferential(r, n.nodes[40:], 2))
	if got, want := n.world.Hash().String(), "32f243c82a976628"; got != want || n.edges() < 100 {
		t.Errorf("%d edges hash to %s, want %s", n.edges(), got, want)
	}
}

func Example() {
	w := ecs.NewWorld()
	contacts := graph.Key("contacts").Register(w)
	people := []ecs.Entity{w.Spawn(), w.Spawn(), w.Spawn(), w.Spawn(), w.Spawn()}
	if err := contacts.ConnectSmallWorld(rng.New(1), people, 2, fixed.Int(0)); err != nil {
		panic(err)
	}
	contacts.Connect(people[0], people[2])
	w.Destroy(people[1])
	fmt.Println(slices.Collect(contacts.Neighbours(people[0])))
	// Output: [4:1 2:1]
}
