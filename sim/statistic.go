package sim

import (
	"fmt"

	"github.com/isotick/isotick/fixed"
)

// A Statistic is a figure about a run, such as a score. A replay claims them,
// and verifying it checks the claims.
type Statistic struct {
	Name  string
	Value string // an exact decimal number
}

type statistic struct {
	name, help string
	read       func() string
}

func (s statistic) Name() string { return s.name }

// A figure is a number that a replay can claim, which a uint64 may be too large for.
type figure interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | fixed.Num
}

// printFigure ignores the String method that an integer type may have.
func printFigure(value any) string {
	if n, ok := value.(fixed.Num); ok {
		return n.String()
	}
	return fmt.Sprintf("%d", value)
}

// RegisterStatistic adds a statistic during set-up: a [fixed.Num], or an integer of
// a type that fits an int64. Its read function computes it from the world, and
// must change nothing.
func RegisterStatistic[T figure](s *Simulation, name, help string, read func() T) {
	s.mustRegister("statistic", name, namesOf(s.statistics))
	s.statistics = append(s.statistics, statistic{name, help, func() string { return printFigure(read()) }})
}

// Statistics returns the present figures, in the order they were registered.
func (s *Simulation) Statistics() []Statistic {
	figures := make([]Statistic, len(s.statistics))
	for i, stat := range s.statistics {
		figures[i] = Statistic{stat.name, stat.read()}
	}
	return figures
}
