package view

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/isotick/isotick/sim"
)

// Seconds is the [Term.Unit] of a length of time. It is shown as a clock, such as 1:29.
const Seconds = "seconds"

// A Term says how people see one statistic or option. Its zero value makes a label of
// the name, and rounds a number to two decimals or three significant digits.
type Term struct {
	// Label takes the place of the name, as "Most used weapon" does for "favourite_weapon".
	Label string `json:"label,omitempty"`
	// Unit follows a number, as in "12 tiles" or "85%". See also [Seconds].
	Unit string `json:"unit,omitempty"`
	// Names are shown in place of some values, such as "Railgun" for "3".
	Names map[string]string `json:"names,omitempty"`
	// Help stands beside an option in a form, in place of the option's own help.
	Help string `json:"help,omitempty"`
}

// Terms are a game's words for its statistics and options, by their names. The options
// include those of each seat. Files and JSON reports keep the names and the exact values.
type Terms struct {
	Statistics map[string]Term `json:"statistics,omitempty"`
	Options    map[string]Term `json:"options,omitempty"`
}

// A Figure is a labelled value, in words.
type Figure struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Figure returns a value in words, under the term's label. The value is text,
// or a number of any type that prints as a decimal, such as a fixed.Num.
func (t Term) Figure(value any) Figure { return Figure{t.Label, t.word(fmt.Sprint(value))} }

// Figures returns statistics in words. It leaves out any that has no value.
func (t Terms) Figures(statistics []sim.Statistic) []Figure {
	var figures []Figure
	for _, stat := range statistics {
		if term := t.Statistics[stat.Name]; stat.Value != "" {
			figures = append(figures, Figure{cmp.Or(term.Label, labelOf(stat.Name)), term.word(stat.Value)})
		}
	}
	return figures
}

// labelOf makes "Shots fired" of "shots_fired".
func labelOf(name string) string {
	first := min(len(name), 1)
	return strings.ToUpper(name[:first]) + strings.ReplaceAll(name[first:], "_", " ")
}

func (t Term) word(value string) string {
	if name, named := t.Names[value]; named {
		return name
	}
	n, err := strconv.ParseFloat(value, 64)
	switch size := math.Abs(n); {
	case err != nil || math.IsNaN(n) || math.IsInf(n, 0):
		return value
	case t.Unit == Seconds && size < 1e15:
		return Clock(int64(math.Round(n * 1000)))
	case !strings.ContainsAny(value, ".eE"): // a whole number keeps every digit
		value = grouped(value)
	case size < 1 || size >= 1e15:
		value = strconv.FormatFloat(n, 'g', 3, 64)
	default:
		value = grouped(strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(n, 'f', 2, 64), "0"), "."))
	}
	if t.Unit == "" || t.Unit == "%" {
		return value + t.Unit
	}
	return value + " " + t.Unit
}

// grouped puts commas between the thousands of a decimal.
func grouped(number string) string {
	start := len(number) - len(strings.TrimLeft(number, "+-"))
	whole, _, _ := strings.Cut(number, ".")
	for at := len(whole) - 3; at > start; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// Clock returns a time as the page shows it, in whole seconds: 1:29, or 2:01:29 from an
// hour on. For the time of a match, pass it the milliseconds of [sim.Reader.Time].
func Clock(milliseconds int64) string {
	seconds := milliseconds / 1000
	switch {
	case seconds < 0:
		return "-" + Clock(-seconds*1000)
	case seconds >= 3600:
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
