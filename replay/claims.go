package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// Claims are what a run says of itself at its end.
type Claims struct {
	Ticks sim.Tick
	// Elapsed is the game's own time in seconds, for its first 68 years. Read
	// the time of any run with [Claims.Time].
	Elapsed    fixed.Num
	Random     uint64 // the state of the random stream
	Statistics []sim.Statistic
	Carried    int64 // the whole seconds of a time that does not fit Elapsed
}

// NewClaims returns what is true of a simulation now. It leaves out a statistic that
// panics, so that a recording can still be finished. Verifying reports that panic.
func NewClaims(s *sim.Simulation) *Claims {
	claims, _ := readClaims(s)
	return claims
}

func readClaims(s *sim.Simulation) (*Claims, error) {
	figures, err := s.ReadStatistics()
	figures = slices.DeleteFunc(figures, func(stat sim.Statistic) bool { return stat.Value == "" })
	c := &Claims{Ticks: s.Tick(), Random: s.Rand.State().State(), Statistics: figures}
	c.SetTime(s.Version(), s.Time())
	return c, err
}

// Time returns the game's own time, for a run of some version and rate.
func (c *Claims) Time(version sim.Version, rate sim.Rate) sim.Time {
	if version.Engine == 1 && c.Carried == 0 {
		return rate.Unwrap(c.Ticks, c.Elapsed)
	}
	return sim.Time{Seconds: c.Carried}.Add(c.Elapsed)
}

// SetTime stores the game's own time as a run of some version does.
func (c *Claims) SetTime(version sim.Version, t sim.Time) {
	if _, fits := t.Num(); fits || version.Engine == 1 {
		c.Elapsed, c.Carried = fixed.WrappingInt(t.Seconds).WrappingAdd(t.Fraction), 0
	} else {
		c.Elapsed, c.Carried = t.Fraction, t.Seconds
	}
}

// A FalseClaim is one that re-simulating did not bear out.
type FalseClaim struct {
	Name    string // "ticks", "elapsed", "rng_state", or a statistic's
	Claimed string
	Actual  string // empty if the game has no such statistic
}

// FalseClaims is the error of a replay that plays, but lies about its result.
type FalseClaims []FalseClaim

func (f FalseClaims) Error() string {
	lies := make([]string, len(f))
	for i, c := range f {
		lies[i] = fmt.Sprintf("%s is %s, not %s", c.Name, c.Actual, c.Claimed)
		if c.Actual == "" {
			lies[i] = "there is no statistic " + c.Name
		}
	}
	return "it replays, but its claims are false: " + strings.Join(lies, "; ")
}

// check compares the claims with the truth. A statistic that the game has
// gained since is claimed by nobody, and so not false.
func (c *Claims) check(s *sim.Simulation) error {
	truth, err := readClaims(s)
	if err != nil {
		return err
	}
	all := FalseClaims{
		{"ticks", fmt.Sprint(c.Ticks), fmt.Sprint(truth.Ticks)},
		{"elapsed", c.Time(s.Version(), s.Rate()).String(), s.Time().String()},
		{"rng_state", fmt.Sprintf("%016x", c.Random), fmt.Sprintf("%016x", truth.Random)},
	}
	for _, stat := range c.Statistics {
		claim := FalseClaim{Name: stat.Name, Claimed: stat.Value}
		if i := slices.IndexFunc(truth.Statistics, func(s sim.Statistic) bool { return s.Name == stat.Name }); i >= 0 {
			claim.Actual = truth.Statistics[i].Value
		}
		all = append(all, claim)
	}
	if lies := slices.DeleteFunc(all, func(c FalseClaim) bool { return c.Claimed == c.Actual }); len(lies) > 0 {
		return lies
	}
	return nil
}

func (c *Claims) fields(codec *wire.Codec) {
	elapsed, names := c.Elapsed.Raw(), map[string]bool{}
	wire.Number(codec, "the claimed ticks", &c.Ticks, maxTick)
	wire.Word(codec, &elapsed)
	wire.Set(codec, &c.Elapsed, fixed.Raw(elapsed))
	wire.Word(codec, &c.Random)
	wire.List(codec, "the number of statistics", &c.Statistics, maxListed, func(stat *sim.Statistic) {
		nameField(codec, "statistic", &stat.Name, names)
		if codec.Text(&stat.Value); !isCanonical(stat.Value) {
			codec.In.Failf("statistic %s: %.40q is not a number as an int64, a fixed.Num or a double.Num prints", stat.Name, stat.Value)
		}
	})
	if c.Carried != 0 || codec.In.Len() >= 8 { // more than the length that ends the chunk
		wire.Word(codec, &c.Carried)
	}
}

// isCanonical admits one spelling of each number of each type, so that text can be compared.
func isCanonical(number string) bool {
	if n, err := double.Parse(number); err == nil && n.String() == number {
		return true
	}
	if n, err := strconv.ParseInt(number, 10, 64); err == nil {
		return strconv.FormatInt(n, 10) == number
	}
	n, err := fixed.Parse(number)
	return err == nil && n.String() == number
}
