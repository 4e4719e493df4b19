// Package plot gives a program's sweep command its --plot and --series-plot flags.
// Import it for that alone:
//
//	import _ "github.com/isotick/isotick/cli/plot"
package plot
