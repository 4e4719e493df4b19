//go:build isotick_page

package cli

import "fmt"

// dispatch has no commands here, so that a browser does not download the command line.
func (s *Shell) dispatch([]string, []Command) Status {
	fmt.Fprintln(s.stderr, "this wasm was built with the tag isotick_page, so it serves a page and has no commands")
	return Failed
}
