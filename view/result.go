package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/sim"
)

// An Outcome says whether a player won.
type Outcome string

// The outcomes. A spectator has none, and neither has a player whose match was cut short.
const (
	Undecided Outcome = ""
	Won       Outcome = "won"
	Lost      Outcome = "lost"
	Drawn     Outcome = "drawn"
)

// A Result says how a match went for one player, or for a spectator how it went at all.
type Result struct {
	Outcome Outcome `json:"outcome,omitempty"`
	// Heading is a few words that say the same to a player and to anyone who reads of them,
	// such as "Overrun". By default it is "Victory", "Defeat" or "Draw".
	Heading string `json:"heading"`
	// Detail is a sentence about it, such as "Blue won by 5 goals to 2."
	Detail string `json:"detail,omitempty"`
	// Rank is the player's place from 1, among Of rivals. Both are 0 if there is no ranking.
	Rank int `json:"rank,omitempty"`
	Of   int `json:"of,omitempty"`
	// Figures are the player's own. [Term.Figure] makes one.
	Figures []Figure `json:"figures,omitempty"`
}

// Place returns the rank in words, such as "2nd of 40", or "" if there is none.
func (r *Result) Place() string {
	if r.Rank < 1 {
		return ""
	}
	suffix := "th"
	if last := r.Rank % 10; last >= 1 && last <= 3 && r.Rank%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	if r.Of < 1 {
		return fmt.Sprint(r.Rank, suffix)
	}
	return fmt.Sprint(r.Rank, suffix, " of ", r.Of)
}

// String returns the result on one line.
func (r *Result) String() string {
	line := strings.TrimSuffix(r.Heading+", "+r.Place(), ", ") + "."
	if r.Detail != "" {
		line += " " + r.Detail
	}
	for i, figure := range r.Figures {
		line += [...]string{" ", "; "}[min(i, 1)] + figure.Label + ": " + figure.Value
	}
	return line
}

// ResultOf returns the result of a viewpoint in the present state, with its heading
// filled in. It is nil if the view is nil or has no Result. A panic becomes an error.
func (v *View) ResultOf(r sim.Reader, viewpoint Viewpoint) (_ *Result, err error) {
	if v == nil || v.Result == nil {
		return nil, nil
	}
	defer guard.Catch(&err, "the view's result")
	result, usual := v.Result(r, viewpoint), "Match ended"
	if r.Over() {
		usual = "Game over"
	}
	result.Heading = cmp.Or(result.Heading, map[Outcome]string{Won: "Victory", Lost: "Defeat", Drawn: "Draw"}[result.Outcome], usual)
	return &result, nil
}

// Results returns the result of each seat, from seat 1, as [View.ResultOf] does.
func (v *View) Results(r sim.Reader, names []string) (results []*Result, err error) {
	for seat := range r.Seats() {
		result, err := v.ResultOf(r, Viewpoint{Seat: sim.Seat(seat + 1), Names: names})
		if result == nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// Results returns the result of the stage's viewpoint, and then those of its guests.
// There are none if the view has no Result.
func (s *Stage) Results() (results []*Result, err error) {
	viewpoint := s.viewpoint
	for _, viewpoint.Seat = range append([]sim.Seat{viewpoint.Seat}, viewpoint.Guests...) {
		result, err := s.view.ResultOf(s.reader, viewpoint)
		if result == nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// recordResult puts the result into a match's last scene, which is all that the
// page of an authoritative match gets. docs/spec/view-updates.md lists the records.
func (s *Stage) recordResult() {
	result, err := s.view.ResultOf(s.reader, s.viewpoint)
	if s.frame.fail(err); result == nil {
		return
	}
	for key, text := range [...]string{string(result.Outcome), result.Heading, result.Detail} {
		s.frame.Record("isotick.result", uint32(key), text, int64(result.Rank), int64(result.Of), s.reader.Time().Milliseconds())
	}
	for i, figure := range result.Figures {
		s.frame.Record("isotick.figure", uint32(2*i), figure.Label)
		s.frame.Record("isotick.figure", uint32(2*i+1), figure.Value)
	}
}

// Result returns the result that a match's last scene holds, from [View.Result] or
// [Frame.Verdict]. It is nil if the scene has none.
func (s *Scene) Result() (result *Result) {
	var figures []Figure
	for _, r := range s.Records { // which are sorted by kind and key
		switch {
		case r.Kind == "isotick.figure" && r.Key%2 == 0:
			figures = append(figures, Figure{Label: r.Text})
		case r.Kind == "isotick.figure" && len(figures) > 0:
			figures[len(figures)-1].Value = r.Text
		case r.Kind == "isotick.result" && r.Key == 0 && len(r.Numbers) >= 2:
			result = &Result{Outcome: Outcome(r.Text), Rank: int(r.Numbers[0]), Of: int(r.Numbers[1]), Figures: figures}
		case r.Kind == "isotick.result" && r.Key == 1 && result != nil:
			result.Heading = r.Text
		case r.Kind == "isotick.result" && result != nil:
			result.Detail = r.Text
		case r.Kind == "verdict" && result == nil:
			if result = (&Result{Heading: r.Text}); len(r.Numbers) > 0 && r.Numbers[0] != 0 {
				result.Outcome = Won
			}
		}
	}
	return result
}
