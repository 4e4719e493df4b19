//go:build isotick_page

package cli

// onlyForPages lets the linker drop the command line from what a browser downloads.
const onlyForPages = true
