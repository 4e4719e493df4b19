package isotick

import (
	"io"

	"github.com/isotick/isotick/replay"
)

// Resume goes on from a file that [replay.Save] wrote, or from the end of a replay.
// Rules is [replay.SavedRules], [replay.LatestRules], or the version to migrate to.
// Like Reopen, it loads no other files.
func (g *Game) Resume(file io.Reader, rules int) (*replay.Resumed, error) {
	reader, err := replay.NewReader(file)
	if err != nil {
		return nil, err
	}
	return replay.Resume(reader, g.Rules, g.Reopen, rules)
}
