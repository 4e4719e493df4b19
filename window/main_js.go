package window

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
)

// Main is cli.Main, since a browser has its page instead of a window.
func Main(games ...*isotick.Game) { cli.Main(games...) }
