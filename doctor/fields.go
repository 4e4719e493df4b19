package doctor

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A report lists shownDifferences fields, and counts up to countedDifferences.
const (
	shownDifferences   = 5
	countedDifferences = 1000
)

// A moment is one state of an observed run.
type moment struct {
	*observation
	hash ecs.Hash
}

// scratchSim returns one of two simulations that this build sets up only to hold states.
func (d *diagnosis) scratchSim(i int) (_ *sim.Simulation, err error) {
	if d.scratch[i] == nil {
		d.scratch[i], err = setUp(d.game, d.recording.header)
	}
	return d.scratch[i], err
}

// recall loads a moment into a scratch world. If the state is not to be had,
// the world is nil and the report says why.
func (d *diagnosis) recall(m moment, i int) (*ecs.World, error) {
	var snapshot []byte
	s, err := d.scratchSim(i)
	if err == nil && m.hash != unknownOutcome {
		snapshot, err = m.state(m.hash)
	}
	if err != nil {
		return nil, err
	}
	if len(snapshot) == 0 {
		d.report.note("The field is not known, since one of the two states was not kept.")
		return nil, nil
	}
	load := s.World.UnmarshalBinary
	if m.whole {
		load = s.UnmarshalBinary
	}
	if err := load(snapshot); err != nil {
		d.report.note("The field is not known, since this build cannot read one of the two states: %v", err)
		return nil, nil
	}
	return s.World, nil
}

// compareStates reports the fields that differ in some parts, or for nil in any.
func (d *diagnosis) compareStates(expected, actual moment, parts []string) error {
	if len(parts) > 0 {
		d.report.Component = slices.MinFunc(parts, byInterest)
	}
	a, b, err := d.recallBoth(expected, actual)
	if b != nil {
		d.report.list(differences(a, b, parts))
	}
	return err
}

// recallBoth returns a second world only if it has both.
func (d *diagnosis) recallBoth(expected, actual moment) (a, b *ecs.World, err error) {
	if a, err = d.recall(expected, 0); a != nil {
		b, err = d.recall(actual, 1)
	}
	return a, b, err
}

func unequalParts(a, b *ecs.World) (names []string) {
	others := b.Reader().Parts()
	for i, part := range a.Reader().Parts() {
		if part.Hash != others[i].Hash {
			names = append(names, part.Name)
		}
	}
	return names
}

func differences(a, b *ecs.World, parts []string) (found []ecs.Difference) {
	for difference := range ecs.Diff(a.Reader(), b.Reader()) {
		if parts != nil && !slices.Contains(parts, difference.Part) {
			continue
		}
		if found = append(found, difference); len(found) == countedDifferences {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b ecs.Difference) int { return dullness(a.Part) - dullness(b.Part) })
	return found
}

// dullness puts a game's own parts before those that merely follow from them.
func dullness(part string) int {
	return slices.Index([]string{sim.Structure.Name(), sim.Random.Name()}, part)
}

func byInterest(a, b string) int {
	if order := dullness(a) - dullness(b); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}

// number returns the field of a difference at some moment, or nil if it is no number.
func (d *diagnosis) number(m moment, at ecs.Difference) (*big.Rat, error) {
	world, err := d.recall(m, 0)
	if world == nil {
		return nil, err
	}
	value, ok := world.Reader().Value(at.Part, at.Key)
	if ok && at.Field != "" {
		value, ok = value.Field(at.Field)
	}
	if !ok {
		return nil, nil
	}
	number, _ := new(big.Rat).SetString(value.String())
	return number, nil
}

// partNamedIn returns the part that a finding of check mode is about, or "".
func (d *diagnosis) partNamedIn(message string) (string, error) {
	s, err := d.scratchSim(0)
	if err != nil {
		return "", err
	}
	for _, part := range s.World.Reader().Parts() {
		if strings.Contains(message, fmt.Sprintf("%s %q", part.Kind, part.Name)) {
			return part.Name, nil
		}
	}
	return "", nil
}
