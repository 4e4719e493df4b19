package sim

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// SeatOptionName returns the name under which [Options] has a seat's value of one of
// [Rules.SeatOptions], such as "team.2".
func SeatOptionName(option string, seat Seat) string { return option + "." + strconv.Itoa(int(seat)) }

// For returns a seat's value of one of [Rules.SeatOptions], among options that
// [Rules.Resolve] has checked. It is the default unless the seat has chosen another.
func (o *Option[T]) For(options Options, seat Seat) T {
	text, chosen := options[SeatOptionName(o.name, seat)]
	if !chosen {
		return o.fallback
	}
	return o.In(Options{o.name: text})
}

// findSeatOption returns the option and the seat that a name stands for, or nil.
func findSeatOption(declared []AnyOption, name string) (AnyOption, Seat) {
	dot := strings.LastIndexByte(name, '.')
	seat, _ := strconv.Atoi(name[dot+1:])
	i := slices.IndexFunc(declared, func(o AnyOption) bool { return SeatOptionName(o.Describe().Name, Seat(seat)) == name })
	if i < 0 || seat < 1 || seat > MaxSeats {
		return nil, 0
	}
	return declared[i], Seat(seat)
}

// seatOptionNames returns the names of the first seat's options, as examples.
func (r *Rules) seatOptionNames() (names []string) {
	for _, option := range r.SeatOptions {
		names = append(names, SeatOptionName(option.Describe().Name, 1))
	}
	return names
}

// checkSeatOptions refuses a choice for a seat that set-up did not make.
func (s *Simulation) checkSeatOptions() error {
	for _, name := range slices.Sorted(maps.Keys(s.origin.options)) {
		if _, seat := findSeatOption(s.origin.perSeat, name); int(seat) > s.Seats() {
			return fmt.Errorf("the option %s is for seat %d, but there are only %d", name, seat, s.Seats())
		}
	}
	return nil
}

// acceptSeatOptions says how the seats' choices differ from those of a snapshot.
func (o *origin) acceptSeatOptions(saved Options) error {
	for _, option := range o.perSeat {
		info := option.Describe()
		for i := range MaxSeats {
			name := SeatOptionName(info.Name, Seat(i+1))
			valueIn := func(options Options) string {
				if text, chosen := options[name]; chosen {
					return text
				}
				return info.Default
			}
			if was, err := option.canonical(valueIn(saved)); err != nil || was != valueIn(o.options) {
				return fmt.Errorf("it was made with the option %s=%.64q, but this simulation has %.64q", name, valueIn(saved), valueIn(o.options))
			}
		}
	}
	return nil
}
