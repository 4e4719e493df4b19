// Package page is what Frontier adds to the browser page.
package page

import "io/fs"

// Files holds its modules, styles and picture.
var Files fs.FS = files
