package rng

import (
	"fmt"
	"hash/fnv"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/fixed"
)

// draws has each kind of draw on each of its paths, with the digest of its
// results. Recorded replays depend on these bits: never change a digest.
var draws = []struct {
	name    string // starts with the kind
	outputs int    // consumed by each draw, or 0 where that varies
	draw    func(r *Rand) int64
	digest  uint64
}{
	{"Uint32", 1, func(r *Rand) int64 { return int64(r.Uint32()) }, 0x407e5383ccbf109e},
	{"Uint64", 2, func(r *Rand) int64 { return int64(r.Uint64()) }, 0xaf49580c292a5894},
	{"IntN", 1, func(r *Rand) int64 { return int64(r.IntN(6)) }, 0xa8bb7599997e081c},
	{"IntN rejecting", 0, func(r *Rand) int64 { return int64(r.IntN(3 << 29)) }, 0x7723f6109ada9db7},
	{"Range of 2^32", 1, func(r *Rand) int64 { return r.Range(-5, 1<<32-5) }, 0xbc425b2278ca9814},
	{"Range rejecting", 0, func(r *Rand) int64 { return r.Range(math.MinInt64, 1<<62) }, 0x3ba9e5f4811a25e6},
	{"Num", 1, func(r *Rand) int64 { return r.Num().Raw() }, 0x407e5383ccbf109e},
	{"Uniform", 2, func(r *Rand) int64 { return r.Uniform(fixed.Int(-3), fixed.Int(7)).Raw() }, 0x917fbb76064ff497},
	{"Chance", 1, func(r *Rand) int64 { return oneIf(r.Chance(fixed.Raw(1 << 30))) }, 0x98adb947baa46a33},
	{"Normal", 2, func(r *Rand) int64 { return r.Normal(fixed.Int(5), fixed.Pi()).Raw() }, 0xd80dc2ffb98d5dce},
	{"Exponential", 1, func(r *Rand) int64 { return r.Exponential(fixed.Pi()).Raw() }, 0x697af9bf4e9fa813},
	{"Poisson small", 1, func(r *Rand) int64 { return r.Poisson(fixed.Pi()) }, 0xb2921220a845420e},
	{"Poisson at the first rejecting mean", 0, func(r *Rand) int64 { return r.Poisson(fixed.Int(15)) }, 0xe00217e316b97196},
	{"Poisson middling", 0, func(r *Rand) int64 { return r.Poisson(fixed.Int(16)) }, 0x825e8ca301141b50},
	{"Poisson large", 0, func(r *Rand) int64 { return r.Poisson(fixed.Highest()) }, 0x7ece4c13a49428ba},
	{"Binomial small", 1, func(r *Rand) int64 { return r.Binomial(20, fixed.Ratio(7, 10)) }, 0x12cd267636af5419},
	{"Binomial middling", 0, func(r *Rand) int64 { return r.Binomial(770, fixed.Ratio(1, 3)) }, 0x0103686cec3ae7cc},
	{"Binomial large", 0, func(r *Rand) int64 { return r.Binomial(1<<40, fixed.Ratio(1, 3)) }, 0x7e1d79265345a20e},
	{"Weighted", 1, func(r *Rand) int64 { return int64(r.Weighted(5, func(i int) int64 { return int64(i) })) }, 0xf2dc815c00fee96e},
	{"Shuffle", 4, func(r *Rand) (swaps int64) {
		r.Shuffle(5, func(i, j int) { swaps = swaps*100 + int64(i*10+j) })
		return swaps
	}, 0x1982be1e62d3cc68},
}

func oneIf(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func TestPinnedPublishedVectors(t *testing.T) {
	state := NewPCG(42, 54)
	for i, want := range []uint32{0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e} {
		if got := From(&state).Uint32(); got != want {
			t.Errorf("PCG32 output %d = %08x, want %08x", i, got, want)
		}
	}
	if got := mix(0); got != 0xe220a8397b1dcdaf {
		t.Errorf("SplitMix64's first output from 0 = %016x", got)
	}
}

func TestPinnedDraws(t *testing.T) {
	for _, d := range draws {
		digest, distinct := fnv.New64a(), map[int64]bool{}
		for entity := range uint64(20) {
			r := Keyed(1, 2, entity, 3)
			for range 25 {
				result := d.draw(&r)
				distinct[result] = true
				fmt.Fprintln(digest, result, r.State())
			}
		}
		if got := digest.Sum64(); got != d.digest || len(distinct) < 2 {
			t.Errorf("%s: digest %#016x of %d distinct results, want %#016x", d.name, got, len(distinct), d.digest)
		}
	}
}

func TestDrawsConsumeWhatTheyState(t *testing.T) {
	for _, d := range draws {
		r, want := New(1), NewPCG(1, 0)
		for i := 0; i < 50 && d.outputs > 0; i++ {
			d.draw(r)
			for range d.outputs {
				want.next()
			}
			if r.State() != want {
				t.Fatalf("%s did not consume %d outputs", d.name, d.outputs)
			}
		}
	}
}

func TestRestoringTheStateRepeatsEveryDraw(t *testing.T) {
	var state PCG // even one that was never seeded
	r := From(&state)
	for _, d := range draws {
		saved := state
		first := d.draw(r)
		if state == saved {
			t.Errorf("%s left the state as it was", d.name)
		}
		state = saved
		if again := d.draw(r); again != first {
			t.Errorf("%s gave %d, then %d", d.name, first, again)
		}
	}
}

func TestDrawsDoNotAllocate(t *testing.T) {
	r := New(1)
	for _, d := range draws {
		if allocs := testing.AllocsPerRun(20, func() { d.draw(r) }); allocs != 0 {
			t.Errorf("%s allocates %v times", d.name, allocs)
		}
	}
	keyed := func() {
		r := Keyed(1, 2, 3, 4)
		r.Poisson(r.Normal(fixed.Int(50+r.IntN(6)), r.Num()))
	}
	if allocs := testing.AllocsPerRun(20, keyed); allocs != 0 {
		t.Errorf("keyed draws allocate %v times", allocs)
	}
}

func TestTraceReportsEachDrawOnceAndChangesNothing(t *testing.T) {
	watched, plain := New(1), New(1)
	var trace []Draw
	watched.Trace(func(d Draw) { trace = append(trace, d) })
	for _, d := range draws {
		trace = nil
		kind, _, _ := strings.Cut(d.name, " ")
		if d.draw(watched) != d.draw(plain) || len(trace) != 1 ||
			trace[0].Kind != kind || trace[0].State != plain.State() || !strings.HasPrefix(trace[0].Site, "rng/rand_test.go:") {
			t.Errorf("%s traced as %v", d.name, trace)
		}
	}

	trace = nil
	roll := watched.IntN // a method value adds a frame that is not the user's
	_, _, line, _ := runtime.Caller(0)
	face := roll(6)
	want := Draw{"IntN", fmt.Sprint(face), watched.State(), fmt.Sprint("rng/rand_test.go:", line+1)}
	watched.Trace(nil)
	roll(6)
	if !slices.Equal(trace, []Draw{want}) {
		t.Errorf("traced %v, want %v", trace, want)
	}
}

func TestSitesAreTheSameInEveryCheckout(t *testing.T) {
	atRoot, inCmd := program{"a.io/duel.go", "a.io/duel.go"}, program{"a.io/duel.go", "a.io/duel.go/cmd/play"}
	for _, c := range []struct {
		program              program
		function, file, want string
	}{
		{atRoot, "main.aim", "/home/ann/copy2/aim.go", "duel.go/aim.go:7"},
		{inCmd, "main.aim", "/home/ann/copy2/cmd/play/aim.go", "play/aim.go:7"},
		{inCmd, "a.io/duel%2ego.(*Gun).Aim", "C:/src/copy3/aim.go", "duel.go/aim.go:7"},
		{inCmd, "a.io/duel.go/rules.Aim", "/home/ann/copy2/rules/aim.go", "rules/aim.go:7"},
		{inCmd, "b.io/dice.Roll", "/go/pkg/mod/b.io/dice@v1.2.0/roll.go", "dice/roll.go:7"},
		{program{}, "main.aim", "/tmp/try/aim.go", "try/aim.go:7"},
	} {
		if got := c.program.site(c.function, c.file, 7); got != c.want {
			t.Errorf("%s in %s: got %s, want %s", c.function, c.file, got, c.want)
		}
	}
}

func TestMisuseIsExplained(t *testing.T) {
	r, minus := New(1), fixed.Int(-1)
	for want, misuse := range map[string]func(){
		"IntN(0)":                    func() { r.IntN(0) },
		"Range(3, 3)":                func() { r.Range(3, 3) },
		"Uniform(0, -1)":             func() { r.Uniform(fixed.Int(0), minus) },
		"Normal(0, -1)":              func() { r.Normal(fixed.Int(0), minus) },
		"Exponential(-1)":            func() { r.Exponential(minus) },
		"Poisson(-1)":                func() { r.Poisson(minus) },
		"Binomial(-1, 0)":            func() { r.Binomial(-1, fixed.Int(0)) },
		"Binomial(1099511627777, 0)": func() { r.Binomial(maxTrials+1, fixed.Int(0)) },
		"Weighted: weight 2 is -1":   func() { r.Weighted(3, func(i int) int64 { return int64(1 - i) }) },
		"Weighted: weight 1 is 92":   func() { r.Weighted(3, func(int) int64 { return math.MaxInt64 }) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "rng: "+want) {
					t.Errorf("panic %q, want one about %s", got, want)
				}
			}()
			misuse()
		}()
	}
	if r.State() != NewPCG(1, 0) {
		t.Error("a refused draw advanced the generator")
	}
}

func BenchmarkDraws(b *testing.B) {
	for _, d := range draws {
		b.Run(d.name, func(b *testing.B) {
			r := New(1)
			for range b.N {
				d.draw(r)
			}
		})
	}
}
