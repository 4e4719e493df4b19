// Package manual holds the tests of the README and the docs: that their links
// lead somewhere, their code compiles and the tutorial works.
package manual
