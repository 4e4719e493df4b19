// Package vet makes the program a tool of "go vet".
package vet

import (
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/isotick/isotick/lint"
)

// CalledByGoVet reports whether a program's arguments, without its name, are
// those that "go vet -vettool" gives to its tool.
func CalledByGoVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	first, last := args[0], args[len(args)-1]
	if len(args) == 1 && (first == "-V=full" || first == "-flags") {
		return true
	}
	return filepath.Base(last) == "vet.cfg" && (len(args) == 1 || strings.HasPrefix(first, "-"))
}

// ServeGoVet answers the call of "go vet" in os.Args, and exits.
func ServeGoVet() {
	unitchecker.Main(lint.Analyzer)
}
