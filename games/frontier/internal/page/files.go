//go:build !isotick_page

package page

import "embed"

//go:embed *.js *.css picture.webp
var files embed.FS
