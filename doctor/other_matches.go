package doctor

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// Two matches come before the replay. In the first, every option is lower or
// another choice, the seed and the carried assets differ, and the autopilot plays.
// That spoils a table that is filled once. In the second only numbers differ, and
// are higher, and the replay's inputs lead it along similar paths. That spoils a
// buffer that only grows, and a cache that is filled at a rare tick.
const otherMatches = 2

// asLongAsAllowed has another match last as long as the replay, or as its budget allows.
const asLongAsAllowed sim.Tick = -1

// playOtherMatches returns how many ticks each lasted, so that they can be repeated.
func (s *server) playOtherMatches(game *isotick.Game, r *recording, lengths [otherMatches]sim.Tick, budget time.Duration) [otherMatches]sim.Tick {
	for i, length := range lengths {
		limit := time.Duration(0)
		if length == asLongAsAllowed {
			length, limit = r.end()-r.start, budget
		}
		// It is at least 1, since zeros would mean no match at all.
		lengths[i] = max(s.playOtherMatch(game, r, i == 0, length, limit), 1)
	}
	return lengths
}

func (s *server) playOtherMatch(game *isotick.Game, r *recording, first bool, length sim.Tick, budget time.Duration) (played sim.Tick) {
	defer func() { _ = recover() }() // a match that nobody asked for may end in any way
	other := setUpOther(game, r.header, first)
	if other == nil {
		return 0
	}
	next := recordedInputs(r)
	if first && game.Autopilot != nil {
		pilots := game.Autopilots(other)
		next = func(index sim.Tick) *sim.ResolvedTick {
			tick, _, _ := pilots.Next(index)
			return tick
		}
	}
	for began := processorTime(); played < length && !overBudget(began, budget, int(played)); played++ {
		s.stayAlive()
		tick := next(other.Tick())
		if tick == nil {
			break
		}
		if _, err := other.Step(tick); err != nil {
			return played + 1
		}
	}
	return played
}

// recordedInputs gives a replay's ticks in turn, under whatever index is asked for.
func recordedInputs(r *recording) func(sim.Tick) *sim.ResolvedTick {
	reader, _ := replay.NewReader(bytes.NewReader(r.file)) // it has been read before
	return func(index sim.Tick) *sim.ResolvedTick {
		tick, err := reader.Next()
		if err != nil {
			return nil
		}
		inputs := tick.ResolvedTick
		inputs.Index = index
		return &inputs
	}
}

// setUpOther changes as much of a replay's config as the game accepts.
func setUpOther(game *isotick.Game, h *replay.Header, first bool) *sim.Simulation {
	recorded := h.Config()
	changed := maps.Clone(recorded.Options)
	for _, option := range game.Rules.AllOptions() {
		info := option.Describe()
		if value, has := changed[info.Name]; has && (first || info.Name != game.Rules.SeatsOption().Name) {
			changed[info.Name] = otherValue(info, value, first)
		}
	}
	options := []sim.Options{changed}
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		if changed[name] != recorded.Options[name] {
			allButOne := maps.Clone(changed)
			allButOne[name] = recorded.Options[name]
			options = append(options, allButOne)
		}
	}
	config, assets := recorded, []map[string][]byte{recorded.Assets}
	if first {
		config.Seed++
	}
	if first && len(recorded.Assets) > 0 { // those that are built in, if there are any, or else altered ones
		assets = []map[string][]byte{nil, alter(recorded.Assets), recorded.Assets}
	}
	for _, config.Assets = range assets {
		for _, config.Options = range append(options, recorded.Options) {
			if other, err := game.Reopen(config); err == nil {
				return other
			}
		}
	}
	return nil
}

// otherValue returns a value near the given one, since a far one may cost much more.
func otherValue(info sim.OptionInfo, value string, first bool) string {
	low, errLow := strconv.ParseFloat(info.Low, 64)
	high, errHigh := strconv.ParseFloat(info.High, 64)
	number, err := strconv.ParseFloat(value, 64)
	switch {
	case err == nil && errLow == nil && errHigh == nil:
		decimals := -1
		if info.Step != "" {
			_, fraction, _ := strings.Cut(info.Step, ".")
			decimals = len(fraction)
		}
		return strconv.FormatFloat(nearby(number, low, high, first, decimals == 0), 'f', decimals, 64)
	case !first:
		return value
	case value != info.Default:
		return info.Default
	}
	choices := info.Choices
	if info.Low != "" {
		choices = append([]string{info.Low}, choices...)
	}
	if len(choices) == 0 {
		return value
	}
	return choices[(slices.Index(choices, value)+1)%len(choices)]
}

// nearby moves a number by a quarter, down or up as asked if there is room.
func nearby(number, low, high float64, down, whole bool) float64 {
	step := math.Abs(number) / 4
	if whole {
		step = max(math.Floor(step), 1)
	} else if step == 0 {
		step = (high - low) / 8
	}
	if number == high || down && number != low {
		step = -step
	}
	return min(max(number+step, low), high)
}

// alter reverses each line in the second half of each asset. That keeps its size,
// its header and the bytes that it uses, so a map or a table often still loads.
func alter(assets map[string][]byte) map[string][]byte {
	altered := map[string][]byte{}
	for name, data := range assets {
		data = bytes.Clone(data)
		for line := range bytes.Lines(data[len(data)/2:]) {
			slices.Reverse(bytes.TrimRight(line, "\r\n"))
		}
		altered[name] = data
	}
	return altered
}
