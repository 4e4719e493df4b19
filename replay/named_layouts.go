package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// A NamedLayout gives the fields of one type that a run depended on.
type NamedLayout struct {
	Kind   string // "input", "command", or a kind of part such as "component"
	Name   string
	Fields string // such as "{HP:i32 Cool:i32}"; docs/spec/snapshot.md has the syntax
}

const inputKind, commandKind = "input", "command"

func (l NamedLayout) subject() string {
	if l.Kind == inputKind {
		return "the input"
	}
	return fmt.Sprintf("%s %q", l.Kind, l.Name)
}

// eachType calls f for the input, the commands and the parts of the state. InUse is
// false for a part that is left out of the hash.
func eachType(s *sim.Simulation, f func(l NamedLayout, layout *plain.Layout, inUse bool)) {
	visit := func(kind, name string, zero ecs.Value, inUse bool) {
		layout := plain.TypeOf(zero).Layout()
		f(NamedLayout{kind, name, layout.String()}, layout, inUse)
	}
	schema := s.Schema()
	for _, input := range schema.Input {
		visit(inputKind, input.Name, input.Zero, true)
	}
	for _, command := range schema.Commands {
		visit(commandKind, command.Name, command.Zero, true)
	}
	for _, part := range s.World.Reader().Parts() {
		if part.Kind != ecs.KindEntities && part.Kind != ecs.KindAsset {
			visit(part.Kind.String(), part.Name, part.Zero, part.Hash != 0 || part.Kind == ecs.KindGrid)
		}
	}
}

// maxChangesTold keeps a message to a line or two.
const maxChangesTold = 3

// layoutChanges says how a simulation's types differ from the recorded ones, among
// those that a filter picks. It is empty if they do not, or if none were recorded.
func (h *Header) layoutChanges(s *sim.Simulation, about func(NamedLayout) bool) string {
	if len(h.Layouts) == 0 {
		return ""
	}
	left := slices.DeleteFunc(slices.Clone(h.Layouts), func(l NamedLayout) bool { return !about(l) })
	var likely, others []string
	eachType(s, func(now NamedLayout, layout *plain.Layout, inUse bool) {
		i := slices.IndexFunc(left, func(l NamedLayout) bool { return l.Kind == now.Kind && l.Name == now.Name })
		if i < 0 {
			if inUse && now.Kind != commandKind && about(now) {
				likely = append(likely, now.subject()+" was added")
			}
			return
		}
		if change := describeChange(left[i], layout); change != "" && inUse {
			likely = append(likely, change)
		} else if change != "" {
			others = append(others, change)
		}
		left = slices.Delete(left, i, i+1)
	})
	for _, gone := range left {
		others = append(others, gone.subject()+" was removed")
	}
	return listSome(append(likely, others...), "; ")
}

func describeChange(recorded NamedLayout, now *plain.Layout) string {
	then, err := plain.ParseLayout(recorded.Fields)
	if err != nil { // only in a header that was made by hand
		return ""
	}
	var changes []string
	for _, change := range plain.Match(then, now).Changes {
		changes = append(changes, change.String())
	}
	if changes == nil {
		return ""
	}
	return "in " + recorded.subject() + ", " + listSome(changes, ", ")
}

func listSome(items []string, separator string) string {
	if more := len(items) - maxChangesTold; more > 0 {
		items = append(items[:maxChangesTold], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(items, separator)
}

// Explain fills in a divergence's Changes, from a simulation of this build.
func (h *Header) Explain(d *Divergence, s *sim.Simulation) *Divergence {
	d.Changes = h.layoutChanges(s, func(NamedLayout) bool { return true })
	return d
}

// changeIn returns a clause on how one type has changed, if that is known.
func (h *Header) changeIn(s *sim.Simulation, kind, name string) string {
	changes := h.layoutChanges(s, func(l NamedLayout) bool { return l.Kind == kind && (name == "" || l.Name == name) })
	if changes == "" {
		return ""
	}
	return " (" + changes + ")"
}
