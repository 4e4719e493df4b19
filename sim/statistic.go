package sim

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/stats"
)

// A Statistic is a figure about a run, such as a score. A replay claims them,
// and verifying it checks the claims.
type Statistic struct {
	Name string
	// Value is an exact decimal number, which for a double.Num may have an exponent. It is
	// empty while the statistic has no value.
	Value string
}

type statistic struct {
	name, help string
	typ        *plain.Type // an int64 for every integer
	read       func() string
}

func (s statistic) Name() string { return s.name }

// A figure is a number that a replay can claim, which a uint64 may be too large for.
type figure interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | fixed.Num | double.Num
}

// printFigure ignores the String method that an integer type may have.
func printFigure(value any) string {
	switch n := value.(type) {
	case fixed.Num:
		return n.String()
	case double.Num:
		return n.String()
	}
	return fmt.Sprintf("%d", value)
}

// RegisterStatistic adds a statistic during setup: a [fixed.Num], a [double.Num], or
// an integer of a type that fits an int64. Its read function computes it from the world, and
// must change nothing. While that asks for a figure of too few values, such as the mean
// age in an empty world, the statistic has no value; see [stats.ErrTooFewValues].
func RegisterStatistic[T figure](s *Simulation, name, help string, read func() T) {
	s.mustRegister("statistic", name, namesOf(s.statistics))
	typ := plain.MustFor[int64]()
	switch any(*new(T)).(type) {
	case fixed.Num, double.Num:
		typ = plain.MustFor[T]()
	}
	s.statistics = append(s.statistics, statistic{name, help, typ, func() string { return printFigure(read()) }})
}

// Statistics returns the present figures, in the order they were registered. If a
// statistic panics so does this, with the error of [Simulation.ReadStatistics].
func (s *Simulation) Statistics() []Statistic {
	figures, err := s.ReadStatistics()
	if err != nil {
		panic(err)
	}
	return figures
}

// ReadStatistics is [Simulation.Statistics] for a caller that must go on. A statistic
// that panics gets an empty Value, and the error names the first such, and the tick.
func (s *Simulation) ReadStatistics() (figures []Statistic, err error) {
	figures = make([]Statistic, len(s.statistics))
	for i, stat := range s.statistics {
		value, failed := stat.try(s.Tick())
		figures[i], err = Statistic{stat.name, value}, cmp.Or(err, failed)
	}
	return figures, err
}

func (s statistic) try(tick Tick) (_ string, err error) {
	defer func() {
		value := recover()
		if cause, _ := value.(error); value != nil && !errors.Is(cause, stats.ErrTooFewValues) {
			err = guard.Recovered(value, int64(tick), fmt.Sprintf("statistic %q", s.name))
		}
	}()
	return s.read(), nil
}
