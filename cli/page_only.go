//go:build isotick_page

package cli

import "fmt"

// dispatch has no commands here, so that a browser does not download the command line.
func (s *Shell) dispatch([]string, []Command) Status {
	fmt.Fprintln(s.stderr, "this wasm was built with the tag isotick_page, so it serves a page and has no commands")
	return Failed
}

// refuseGames makes no report, so that the code for reports stays out of the wasm.
func (s *Shell) refuseGames(err error) Status {
	fmt.Fprintln(s.stderr, err)
	return Failed
}
