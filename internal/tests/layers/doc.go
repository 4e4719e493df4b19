// Package layers holds the tests of the module's layering: which package may
// import which. The table is in layers_test.go.
package layers
