package sim

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/isotick/isotick/fixed"
)

// A Time is an exact number of seconds of a game's own time. It has the
// precision of a [fixed.Num], but is not limited to 68 years. It is plain data.
type Time struct {
	Seconds  int64     // rounded down
	Fraction fixed.Num // of a second, in [0, 1)
}

// Add returns the time some seconds later.
func (t Time) Add(seconds fixed.Num) Time {
	fraction := t.Fraction.Frac().Add(seconds.Frac())
	return Time{t.Seconds + t.Fraction.Floor() + seconds.Floor() + fraction.Floor(), fraction.Frac()}
}

// Num returns the time as a Num, and whether it fits one. If not, the Num
// saturates.
func (t Time) Num() (seconds fixed.Num, ok bool) {
	if seconds = fixed.SaturatingInt(t.Seconds); seconds.Floor() != t.Seconds {
		return seconds, false
	}
	return seconds.SaturatingAdd(t.Fraction), true
}

// Milliseconds returns the nearest number of milliseconds. It saturates at
// about 292 million years.
func (t Time) Milliseconds() int64 {
	const longest = math.MaxInt64/1000 - 1
	return min(max(t.Seconds, -longest), longest)*1000 + t.Fraction.Frac().MulInt(1000).Round()
}

// String returns the seconds as a decimal, as [fixed.Num.String] does.
func (t Time) String() string {
	sign, whole, fraction := "", uint64(t.Seconds), t.Fraction.Frac()
	if t.Seconds < 0 {
		sign, whole, fraction = "-", uint64(-t.Seconds-fraction.Ceil()), fraction.Neg().Frac()
	}
	return sign + strconv.FormatUint(whole, 10) + fraction.String()[len("0"):]
}

// Unwrap returns the time that engine revision 1 means by an elapsed time after
// some ticks. That revision keeps the time in a Num, which wraps after 68 years.
// The lost seconds follow from the rate, unless the game has scaled its time.
func (r Rate) Unwrap(ticks Tick, elapsed fixed.Num) Time {
	dt := fixed.SaturatingRatio(int64(r.Seconds), int64(r.Ticks))
	if hi, lo := bits.Mul64(uint64(ticks), uint64(dt.Raw())); lo == uint64(elapsed.Raw()) {
		return Time{int64(hi<<32 | lo>>32), elapsed.Frac()}
	}
	return Time{}.Add(elapsed)
}
