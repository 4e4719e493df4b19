package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
)

// maxOptionText is the longest value of a text option, in bytes.
const maxOptionText = 4096

// Options are a run's settings by name, as a user would type them.
type Options map[string]string

// An Option is a typed setting of a game. Declare it once, list it in
// [Rules.Options], and read it with In.
type Option[T comparable] struct {
	name, help, accepts string
	fallback            T
	parse               func(string) (T, error)
	show                func(T) string     // nil for fmt.Sprint
	checkNew            func(string) error // refuses values that only a stored file may have; may be nil
	words               []word[T]
	low, high, step     string
	choices             []string
}

// A word is a name for one value.
type word[T any] struct {
	text  string
	value T
}

// AnyOption is an *[Option] of any type.
type AnyOption interface {
	Describe() OptionInfo
	canonical(text string) (string, error)
	admit(text string) error
}

// OptionInfo describes an option to a user.
type OptionInfo struct {
	Name, Help string
	Default    string
	Accepts    string // such as "a whole number from 0 to 400"
	// Low and High bound a number. Choices lists the words of a choice or a
	// switch, and those of [Option.WithWord]. Text says that any text will do.
	Low, High string
	Choices   []string
	Text      bool
	// Step is the least difference between two numbers that is sure to count: "1" if
	// they are whole. A [DoubleOption] has none.
	Step string
}

func newOption[T comparable](name, help, accepts string, fallback T, parse func(string) (T, error)) *Option[T] {
	if err := plain.CheckName(name); err != nil {
		panic(fmt.Errorf("sim: option %q: %w", name, err))
	}
	return &Option[T]{name: name, help: help, accepts: accepts, fallback: fallback, parse: parse}
}

func (o *Option[T]) between(low, high T, step string) *Option[T] {
	o.low, o.high, o.step = o.format(low), o.format(high), step
	return o
}

func (o *Option[T]) among(choices ...string) *Option[T] {
	o.choices = choices
	return o
}

// errNotAccepted has the option say what it accepts.
var errNotAccepted = errors.New("not accepted")

// IntOption declares a whole number from low to high, which fit in 32 bits.
func IntOption(name string, fallback, low, high int, help string) *Option[int] {
	if low < math.MinInt32 || high > math.MaxInt32 {
		panic(fmt.Errorf("sim: option %q: its range must fit in 32 bits, as an int does on some platforms", name))
	}
	accepts := fmt.Sprintf("a whole number from %d to %d", low, high)
	return newOption(name, help, accepts, fallback, func(text string) (int, error) {
		n, ok := plain.WholeNumber(strings.TrimSpace(text))
		if !ok || !n.IsInt64() || n.Int64() < int64(low) || n.Int64() > int64(high) {
			return 0, errNotAccepted
		}
		return int(n.Int64()), nil
	}).between(low, high, "1")
}

// NumOption declares a decimal number from low to high. A new run refuses a value that
// is so small that a [fixed.Num] would lose most of it; [DoubleOption] is for those.
func NumOption(name string, fallback, low, high fixed.Num, help string) *Option[fixed.Num] {
	o := newOption(name, help, fmt.Sprintf("a number from %s to %s", low, high), fallback, func(text string) (fixed.Num, error) {
		n, err := fixed.Parse(strings.TrimSpace(text))
		if err != nil || n.Less(low) || high.Less(n) {
			return n, errNotAccepted
		}
		return n, nil
	})
	o.checkNew = plain.CheckFixed
	return o.between(low, high, "0.000000001")
}

// DoubleOption declares a double-precision number from low to high.
func DoubleOption(name string, fallback, low, high double.Num, help string) *Option[double.Num] {
	o := newOption(name, help, fmt.Sprintf("a number from %s to %s", low, high), fallback, func(text string) (double.Num, error) {
		n, err := double.Parse(strings.TrimSpace(text))
		if err != nil || n.Less(low) || high.Less(n) {
			return n, errNotAccepted
		}
		return n, nil
	})
	o.checkNew = plain.CheckDouble
	return o.between(low, high, "")
}

// CentsOption declares an amount of money from low to high. The user types 19.99, and
// the rules get exactly 1999. The default and the bounds are in cents too.
func CentsOption(name string, fallback, low, high int64, help string) *Option[int64] {
	accepts := fmt.Sprintf("an amount in whole cents from %s to %s", fixed.FormatCents(low), fixed.FormatCents(high))
	o := newOption(name, help, accepts, fallback, func(text string) (int64, error) {
		cents, err := fixed.ParseCents(strings.TrimSpace(text))
		if err != nil || cents < low || cents > high {
			return 0, errNotAccepted
		}
		return cents, nil
	})
	o.show = fixed.FormatCents
	return o.between(low, high, "0.01")
}

// BoolOption declares a switch.
func BoolOption(name string, fallback bool, help string) *Option[bool] {
	return newOption(name, help, "true or false", fallback, func(text string) (bool, error) {
		if on, ok := plain.ParseBool(text); ok {
			return on, nil
		}
		return false, errNotAccepted
	}).among("true", "false")
}

// ChoiceOption declares one of some words.
func ChoiceOption(name, fallback string, choices []string, help string) *Option[string] {
	return newOption(name, help, "one of "+strings.Join(choices, ", "), fallback, func(text string) (string, error) {
		i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(text)) })
		if i < 0 {
			return "", fmt.Errorf("%.64q is not a choice; %s", text, suggest.Hint(text, choices))
		}
		return choices[i], nil
	}).among(choices...)
}

// TextOption declares any text, such as the name of a map.
func TextOption(name, fallback, help string) *Option[string] {
	return newOption(name, help, "text", fallback, func(text string) (string, error) {
		if len(text) > maxOptionText || !utf8.ValidString(text) {
			return "", fmt.Errorf("%.64q is not UTF-8 of at most %d bytes", text, maxOptionText)
		}
		return text, nil
	})
}

// Nearest returns the known name that a user probably meant, or false if none is
// near. It is for a game's own errors, such as about the value of a [TextOption].
func Nearest(typed string, known []string) (string, bool) { return suggest.Nearest(typed, known) }

// WithWord returns the option with a word for one more value, which may be outside
// its range and may be its default: "all" for -1, say.
func (o *Option[T]) WithWord(text string, value T) *Option[T] {
	wider := *o
	wider.words = append(slices.Clone(o.words), word[T]{text, value})
	wider.accepts += ", or " + text
	return &wider
}

// In returns the option's value among options that [Rules.Resolve] has
// checked, such as those that Setup gets. It panics if [Rules.Options] does not list it.
func (o *Option[T]) In(options Options) T {
	text, ok := options[o.name]
	if !ok {
		panic(fmt.Errorf("sim: option %s has no value; list it in Rules.Options", o.name))
	}
	value, err := o.read(text)
	if err != nil {
		panic(fmt.Errorf("sim: option %s: %w", o.name, err))
	}
	return value
}

// Describe returns what a user needs to know of the option.
func (o *Option[T]) Describe() OptionInfo {
	info := OptionInfo{
		Name: o.name, Help: o.help, Default: o.format(o.fallback), Accepts: o.accepts,
		Low: o.low, High: o.high, Step: o.step, Choices: slices.Clone(o.choices), Text: o.low == "" && o.choices == nil,
	}
	for _, w := range o.words {
		info.Choices = append(info.Choices, w.text)
	}
	return info
}

func (o *Option[T]) read(text string) (T, error) {
	for _, w := range o.words {
		if strings.EqualFold(w.text, strings.TrimSpace(text)) {
			return w.value, nil
		}
	}
	value, err := o.parse(text)
	if errors.Is(err, errNotAccepted) {
		err = fmt.Errorf("%.64q is not %s", text, o.accepts)
	}
	return value, err
}

func (o *Option[T]) format(value T) string {
	for _, w := range o.words {
		if w.value == value {
			return w.text
		}
	}
	if o.show != nil {
		return o.show(value)
	}
	return fmt.Sprint(value)
}

func (o *Option[T]) canonical(text string) (string, error) {
	value, err := o.read(text)
	return o.format(value), err
}

// admit says why a new run may not have a value. The game's own default is always admitted.
func (o *Option[T]) admit(text string) error {
	if text = strings.TrimSpace(text); o.checkNew == nil || text == o.format(o.fallback) {
		return nil
	}
	return o.checkNew(text)
}
