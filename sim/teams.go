package sim

import "slices"

// Teams holds the seats of each team, in order.
type Teams [][]Seat

// SplitTeams returns a team for each name, by the players' choices of one of
// [Rules.SeatOptions]. A seat whose choice is none of the names, such as "any", fills up
// a smallest team. If nobody chooses, the seats are dealt to the teams in turn.
func SplitTeams(choice *Option[string], options Options, seats int, names ...string) Teams {
	teams := make(Teams, len(names))
	var undecided []Seat
	for i := range seats {
		seat := Seat(i + 1)
		if team := slices.Index(names, choice.For(options, seat)); team >= 0 {
			teams[team] = append(teams[team], seat)
		} else {
			undecided = append(undecided, seat)
		}
	}
	for _, seat := range undecided {
		smallest := int(seat-1) % len(teams)
		for team := range teams {
			if len(teams[team]) < len(teams[smallest]) {
				smallest = team
			}
		}
		teams[smallest] = append(teams[smallest], seat)
		slices.Sort(teams[smallest])
	}
	return teams
}

// Of returns a seat's team. For a spectator, who has none, it returns the number of teams.
func (t Teams) Of(seat Seat) int {
	for team, seats := range t {
		if slices.Contains(seats, seat) {
			return team
		}
	}
	return len(t)
}
