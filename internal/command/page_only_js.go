//go:build isotick_page

package command

// onlyForPages lets the linker drop the command line from what a browser downloads.
const onlyForPages = true
