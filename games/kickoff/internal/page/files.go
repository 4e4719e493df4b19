//go:build !isotick_page

package page

import "embed"

//go:embed *.js picture.webp
var files embed.FS
