//go:build !js

package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const redrawEvery = 100 * time.Millisecond

// A progress is a bar on a terminal. A nil one shows nothing. Failures to draw
// it are ignored, since the work does not depend on it.
type progress struct{ bar *progressbar.ProgressBar }

func newProgress(to io.Writer, what string, total int64) *progress {
	if file, ok := to.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || total == 0 {
		return nil
	}
	return &progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(to), progressbar.OptionSetDescription(what), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(redrawEvery), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0), // or it draws from a goroutine of its own
	)}
}

func (p *progress) set(done int64) {
	if p != nil {
		_ = p.bar.Set64(done)
	}
}

func (p *progress) clear() {
	if p != nil {
		_ = p.bar.Clear()
	}
}

func (p *progress) end() {
	if p != nil {
		_ = p.bar.Finish()
	}
}
