package checkpoint

import (
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/replay"
)

// CheckOwner reads a file of checkpoints and a replay side by side, without
// simulating, and says why they cannot come from one run. A file that is damaged
// or unfinished is judged as far as it goes, and its fault is left to whoever plays it.
func CheckOwner(points *Reader, recording *replay.Reader) error {
	h := recording.Header
	recorded := map[string]string{"game": h.Game, "rules": fmt.Sprint(h.Version.Rules), "seed": fmt.Sprint(h.Seed)}
	for name, value := range h.Options {
		recorded["option "+name] = value
	}
	for _, f := range points.Origin {
		if value, ok := recorded[f.Name]; ok && value != f.Value {
			return fmt.Errorf("their %.80s is %.64q, but the recording's is %.64q", f.Name, f.Value, value)
		}
	}
	at, hash, hashed := h.Start, h.Hash, true
	for first := true; ; first = false {
		point, err := points.Next()
		if errors.Is(err, io.EOF) {
			if tick, err := recording.Next(); err == nil && tick.Failure == "" && !endsInFailure(recording) {
				return fmt.Errorf("they end at tick %d, but the recording goes on", at)
			}
		}
		if err != nil {
			return nil
		}
		if first && point.Tick != at {
			return fmt.Errorf("they start at tick %d, but the recording at tick %d", point.Tick, at)
		}
		for ; at < point.Tick; at++ {
			tick, err := recording.Next()
			if errors.Is(err, io.EOF) {
				return fmt.Errorf("they go on to tick %d, but the recording ends at tick %d", point.Tick, at)
			} else if err != nil {
				return nil
			}
			hash, hashed = tick.Hash, tick.Hashed
		}
		if hashed && hash != point.Hash {
			return fmt.Errorf("at tick %d they have the hash %s, but the recording has %s", at, point.Hash, hash)
		}
	}
}

// endsInFailure reads to the last tick. A run that failed has no last checkpoint.
func endsInFailure(recording *replay.Reader) (failed bool) {
	for tick, err := recording.Next(); err == nil; tick, err = recording.Next() {
		failed = tick.Failure != ""
	}
	return failed
}
