//go:build isotick_page

package page

import "embed"

// The page gets the files from its site, so its wasm need not hold them.
var files embed.FS
