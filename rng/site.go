package rng

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// callSite names the place skip frames above its caller.
//
//isotick:allow the call site goes to the trace, never into a result
func callSite(skip int) string {
	var pc [1]uintptr
	runtime.Callers(skip+2, pc[:])
	if site, ok := sites.Load(pc[0]); ok {
		return site.(string)
	}
	frame, _ := runtime.CallersFrames([]uintptr{pc[0]}).Next()
	site := thisProgram().site(frame.Function, frame.File, frame.Line)
	sites.Store(pc[0], site)
	return site
}

// sites holds each one's name by its program counter, since finding it is slow.
//
//isotick:allow a cache of call sites, which never enter a result
var sites sync.Map

// program holds the import paths of a build's main module and main package.
type program struct{ module, main string }

//isotick:allow read once, for call sites
var thisProgram = sync.OnceValue(func() program {
	if info, ok := debug.ReadBuildInfo(); ok {
		return program{info.Main.Path, info.Path}
	}
	return program{}
})

// site leaves out what differs between checkouts: the leading directories, the
// version that the module cache adds, and the name of the checkout itself.
func (p program) site(function, file string, line int) string {
	directory, _, _ := strings.Cut(path.Base(path.Dir(file)), "@")
	if p.atRoot(function) {
		directory = path.Base(p.module)
	}
	return fmt.Sprintf("%s/%s:%d", directory, path.Base(file), line)
}

// atRoot reports whether function is in the main module's top directory.
func (p program) atRoot(function string) bool {
	if strings.HasPrefix(function, "main.") {
		return p.module != "" && p.main == p.module
	}
	function = strings.ReplaceAll(function, "%2e", ".") // as the linker escapes dots
	return strings.HasPrefix(function, p.module+".") || strings.HasPrefix(function, p.module+"_test.")
}
