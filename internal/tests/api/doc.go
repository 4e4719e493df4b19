// Package api holds the released API of each public package, and the test that
// the code is still compatible with it.
package api
