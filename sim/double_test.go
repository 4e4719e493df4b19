package sim_test

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/stats"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheMeanOfNothingIsNoValueInAStatisticAndAFailureInASystem(t *testing.T) {
	s := sim.New(1)
	ages := ecs.RegisterResource(s.World, "ages", stats.Summary{}).Get()
	s.AddSystem(sim.Func("retire", 0, func(*sim.Step) { ages.Add(ages.Mean()) }))
	sim.RegisterStatistic(s, "age", "", ages.Mean)
	succeed(t, s.Start())
	if figures, err := s.ReadStatistics(); err != nil || figures[0] != (sim.Statistic{Name: "age"}) {
		t.Errorf("got %v and %v", figures, err)
	}
	if err := s.Advance(1); !errors.Is(err, stats.ErrTooFewValues) {
		t.Errorf("got %v", err)
	}
}

func TestTheVarianceOfSmallReturnsIsTrue(t *testing.T) {
	s := sim.New(1)
	returns, drawn := ecs.RegisterResource(s.World, "returns", stats.Summary{}).Get(), []float64(nil)
	s.AddSystem(sim.Func("trade", 0, func(step *sim.Step) {
		change := step.Rand.NormalDouble(double.Of(0.001), double.Of(1e-5))
		returns.Add(change)
		drawn = append(drawn, change.Float64())
	}))
	sim.RegisterStatistic(s, "variance", "", returns.Variance)
	succeed(t, s.Start())
	succeed(t, s.Advance(5000))
	var mean, want float64
	for _, change := range drawn {
		mean += change / 5000
	}
	for _, change := range drawn {
		want += (change - mean) * (change - mean) / 4999
	}
	if got, _ := strconv.ParseFloat(s.Statistics()[0].Value, 64); math.Abs(got/want-1) > 1e-9 || math.Abs(got/1e-10-1) > 0.06 {
		t.Errorf("the variance is %v, not %v", got, want)
	}
}

func TestInterestCompoundedEachSecondIsTrue(t *testing.T) {
	const seconds = 365 * 24 * 60 * 60
	if testing.Short() {
		t.Skip("multiplies 31 million times")
	}
	balance, growth := double.Int(1_000_000), double.Int(1).Add(double.Of(0.05).DivInt(seconds))
	for range seconds {
		balance = balance.Mul(growth)
	}
	if balance.Round() != 1_051_271 {
		t.Errorf("the balance is %v", balance)
	}
}

func TestAnInfiniteResultFailsTheStepAtItsLine(t *testing.T) {
	s := sim.New(1)
	size := ecs.RegisterResource(s.World, "size", double.Of(1e100)).Get()
	s.AddSystem(sim.Func("square", 0, func(*sim.Step) { *size = size.Mul(*size) }))
	succeed(t, s.Start())
	if got := fmt.Sprint(s.Advance(5)); !strings.Contains(got, `tick 1, system "square": `) || !strings.Contains(got, "Mul(1e200, 1e200) overflows") {
		t.Errorf("got %s", got)
	}
}

func TestANewRunRefusesANumberThatItWouldLose(t *testing.T) {
	rules := &sim.Rules{Name: "bank", Setup: func(*sim.Simulation, sim.Config) error { return nil }, Options: []sim.AnyOption{
		sim.NumOption("rate", fixed.Raw(3), fixed.Int(-1), fixed.Int(1), ""),
		sim.DoubleOption("risk", double.Of(1e-12), double.Num{}, double.Int(1), ""),
		sim.CentsOption("price", 500, 0, 100_000, ""),
	}}
	for setting, want := range map[string]string{
		"rate=1e-10": "would make it 0;", "rate=-1e-10": "too fine", "rate=1.585e-9": "too fine", "rate=1.23456789e-8": "too fine",
		"rate=0": "0", "rate=1e-8": "0.00000001", "rate=0.3333333333333333333333": "0.3333333333", "rate=0.0000000007": "0.0000000007",
		"risk=1e-10": "1e-10", "risk=1e-400": "too near to zero", "risk=3e-320": "too near to zero", "risk=NaN": "not a number from 0 to 1",
		"price=19.99": "19.99", "price=7": "7.00", "price=0.001": "not an amount in whole cents from 0.00 to 1000.00",
	} {
		name, value, _ := strings.Cut(setting, "=")
		s, err := rules.New(sim.Config{Options: sim.Options{name: value}})
		if err != nil && (len(want) < 3 || !strings.Contains(err.Error(), want)) || err == nil && s.Reader().Options()[name] != want {
			t.Errorf("%s does not give %q: %v", setting, want, err)
		}
	}
	if _, err := rules.New(sim.Config{Engine: 1, Options: sim.Options{"rate": "0.0000000002"}}); err != nil {
		t.Errorf("a stored value is refused: %v", err)
	}
	for raw := int64(0); raw < 100_000; raw += 97 { // tools pass canonical options on to other new runs
		typed := sim.Config{Options: sim.Options{"rate": fmt.Sprintf("%de-12", raw*raw/300+raw)}}
		if canonical, err := rules.OptionsFor(typed); err == nil {
			_, err = rules.OptionsFor(sim.Config{Options: canonical})
			succeed(t, err)
		}
	}
}

func snapshotOf[T any](t *testing.T, value T) []byte {
	s := sim.New(1)
	ecs.RegisterResource(s.World, "account", value)
	succeed(t, s.Start())
	data, err := s.MarshalBinary()
	succeed(t, err)
	return data
}

func TestASaveLoadsIntoDoublesUnlessTheyWouldRoundIt(t *testing.T) {
	type before struct {
		Debt  fixed.Num
		Cents int64
		Rate  double.Num
	}
	s := sim.New(1)
	account := ecs.RegisterResource(s.World, "account", struct{ Rate, Debt, Cents double.Num }{})
	succeed(t, s.Start())
	succeed(t, s.UnmarshalBinary(snapshotOf(t, before{fixed.Ratio(-5, 4), math.MinInt64, double.Of(1e-30)})))
	value, _ := s.World.Reader().Value("account", ecs.Key{})
	if got := value.String(); got != "{Rate: 1e-30, Debt: -1.25, Cents: -9.223372036854776e18}" {
		t.Errorf("got %s", got)
	}
	err := s.UnmarshalBinary(snapshotOf(t, before{Cents: 1<<53 + 1}))
	if !strings.Contains(fmt.Sprint(err), "field Cents holds 9007199254740993, which a double would round") || account.Get().Debt != double.Of(-1.25) {
		t.Errorf("got %v", err)
	}
}
