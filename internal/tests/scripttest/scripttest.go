//go:build !js

// Package scripttest runs the testscript files in a package's testdata, with a
// few commands more:
//
//	exits CODE PROGRAM ARG...   runs a program, and checks its exit code
//	field PATH REGEXP           checks a field of the JSON on standard output
//	keep NAME PATH              sets a variable to such a field
//	cut FILE N OUT              copies a file without its last N bytes
//	flip FILE N OUT             copies it with a bit flipped, N bytes before its end
//	edit FILE OLD NEW OUT       copies it with each match of a regexp replaced
//	await FILE SIZE             waits until a file has so many bytes
//	flags NAME...               checks that the help on standard output lists them
//	signal NAME                 sends INT, TERM or HUP to the programs in the background
//	tidy                        checks that no half-written file is left
//
// A PATH is keys and indices with dots between, as in timeline.0.kind.
package scripttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// Run runs each script as a subtest.
func Run(t *testing.T, setup func(*testscript.Env) error) {
	if signal.Ignored(syscall.SIGHUP) { // under nohup, the scripts' programs would ignore it too
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	if testing.Short() {
		t.Skip("starts programs")
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata", Setup: setup, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": command(2, script.exits), "field": command(2, script.field), "keep": command(2, script.keep),
			"cut": command(3, script.cut), "flip": command(3, script.flip), "edit": command(4, script.edit),
			"signal": command(1, script.signal), "await": command(2, script.await), "tidy": command(0, script.tidy), "flags": command(1, script.flags),
		},
	})
}

type script struct{ *testscript.TestScript }

func command(arguments int, run func(script, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < arguments {
			ts.Fatalf("this command takes %d arguments, and no !", arguments)
		}
		run(script{ts}, args)
	}
}

func (s script) number(text string) int {
	n, err := strconv.Atoi(text)
	s.Check(err)
	return n
}

func (s script) exits(args []string) {
	code, err := 0, s.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if s.Check(err); code != s.number(args[0]) {
		s.Fatalf("the exit code is %d", code)
	}
}

func (s script) lookUp(path string) string {
	decoder := json.NewDecoder(strings.NewReader(s.ReadFile("stdout")))
	decoder.UseNumber()
	var value any
	s.Check(decoder.Decode(&value))
	for key := range strings.SplitSeq(path, ".") {
		found := false
		switch holder := value.(type) {
		case map[string]any:
			value, found = holder[key]
		case []any:
			if i := s.number(key); i < len(holder) {
				value, found = holder[i], true
			}
		}
		if !found {
			s.Fatalf("the report has no %s", path)
		}
	}
	return fmt.Sprint(value)
}

func (s script) field(args []string) {
	if got := s.lookUp(args[0]); !regexp.MustCompile("^(" + args[1] + ")$").MatchString(got) {
		s.Fatalf("%s is %s", args[0], got)
	}
}

func (s script) keep(args []string) { s.Setenv(args[0], s.lookUp(args[1])) }

func (s script) flags(names []string) {
	for _, name := range names {
		if !strings.Contains(s.ReadFile("stdout"), "\n      --"+name+" ") {
			s.Fatalf("there is no flag --%s", name)
		}
	}
}

func (s script) write(name string, data []byte) { s.Check(os.WriteFile(s.MkAbs(name), data, 0o666)) }

func (s script) cut(args []string) {
	data := []byte(s.ReadFile(args[0]))
	s.write(args[2], data[:len(data)-s.number(args[1])])
}

func (s script) flip(args []string) {
	data := []byte(s.ReadFile(args[0]))
	data[len(data)-s.number(args[1])] ^= 4
	s.write(args[2], data)
}

func (s script) edit(args []string) {
	before := s.ReadFile(args[0])
	after := regexp.MustCompile("(?m)"+args[1]).ReplaceAllString(before, args[2])
	if after == before {
		s.Fatalf("the edit changes nothing")
	}
	s.write(args[3], []byte(after))
}

func (s script) await(args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if info, err := os.Stat(s.MkAbs(args[0])); err == nil && info.Size() >= int64(s.number(args[1])) {
			return
		}
	}
	s.Fatalf("%s does not grow", args[0])
}

func (s script) signal(args []string) {
	for _, program := range s.BackgroundCmds() {
		s.Check(program.Process.Signal(map[string]os.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "HUP": syscall.SIGHUP}[args[0]]))
	}
}

func (s script) tidy([]string) {
	if left, _ := filepath.Glob(s.MkAbs(".isotick-*")); len(left) > 0 {
		s.Fatalf("%v is left", left)
	}
}
