//go:build !js

package debugger

import (
	"reflect"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// labels returns the game's for the simulation that is shown.
func (s *session) labels() isotick.Labels {
	shown, game := s.shown(), s.history.game
	if _, made := s.labelled[shown]; !made && game.Labels != nil {
		s.labelled[shown] = game.Labels(shown.Reader())
	}
	return s.labelled[shown]
}

// A named thing is one that the game has a name for.
type named struct{ place, name string }

// readNames asks the game for its names, and writes their places as sheets do.
func (s *sheet) readNames() {
	if s.names = map[string]string{}; s.labels.Names == nil {
		return
	}
	for text, name := range s.labels.Names {
		if p, ok := parsePlace(s.parts, text); ok && len(s.named) < searchedValues {
			s.names[p.String()], s.named = shorten(name), append(s.named, named{p.String(), shorten(name)})
		}
	}
}

// targetOf returns the place that a scalar leads to: a handle's, or the one that the game says.
func (s *sheet) targetOf(at place, scalar ecs.Value) string {
	typ, handle := plain.TypeOf(scalar).Go(), scalar.String()
	switch {
	case typ.PkgPath() != listType.Go().PkgPath():
		return s.linkByGame(at, scalar)
	case handle == "none":
		return ""
	case typ.Name() == "Entity":
		return "entity " + handle
	}
	target := ""
	for _, part := range s.parts { // several sets may hold one type of item
		item := plain.TypeOf(part.Zero).Go()
		if part.Kind == ecs.KindLists && typ.Name() == "List["+strings.TrimPrefix(item.PkgPath()+"."+item.Name(), ".")+"]" {
			if _, holds := s.world.Value(part.Name, ecs.Key{List: listNamed(handle)}); holds || target == "" {
				target = part.Name + " " + handle
			}
		}
	}
	return target
}

func (s *sheet) linkByGame(at place, scalar ecs.Value) string {
	if s.labels.Link == nil {
		return ""
	}
	value := reflect.New(plain.TypeOf(scalar).Go()).Elem()
	switch {
	case value.CanInt():
		value.SetInt(int64(bitsOf(scalar)))
	case value.CanUint():
		value.SetUint(bitsOf(scalar))
	default:
		return ""
	}
	if p, ok := parsePlace(s.parts, s.labels.Link(at.part.Name, at.field, value.Interface())); ok {
		return p.String()
	}
	return ""
}

// statisticPrefix makes a place of a statistic's name. No part's name has a colon.
const statisticPrefix = "statistic:"

func (s *sheet) addStatistics(simulation *sim.Simulation, wanted func(name string) bool) {
	figures, _ := simulation.ReadStatistics() // one that panics is shown empty
	for _, figure := range figures {
		r := row{Group: "Statistics", Label: figure.Name, Value: figure.Value, Field: statisticPrefix + figure.Name, Number: true}
		if _, worded := s.terms.Statistics[figure.Name]; worded && figure.Value != "" {
			words := s.terms.Figures([]sim.Statistic{figure})[0]
			if r.Label = words.Label; strings.ReplaceAll(words.Value, ",", "") != figure.Value {
				r.Name = words.Value // beside the exact value
			}
		}
		if wanted(figure.Name) || wanted(r.Label) {
			s.add(func() row { return r })
		}
	}
}

// addResults says how the match has gone for each player whose fate is known.
func (s *sheet) addResults(simulation *sim.Simulation, v *view.View, names []string) {
	results, _ := v.Results(simulation.Reader(), names) // the view reports a panic
	for i, result := range results {
		if simulation.Over() || result.Outcome != view.Undecided {
			name := view.Viewpoint{Names: names}.Name(sim.Seat(i + 1))
			s.add(func() row {
				return row{Group: "Results", Label: name, Value: strings.TrimSuffix(result.Heading+", "+result.Place(), ", ")}
			})
		}
	}
}
