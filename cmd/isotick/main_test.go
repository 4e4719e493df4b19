//go:build !js

package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/isotick/isotick/internal/tests/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"isotick": main}) }

func TestScripts(t *testing.T) {
	scripttest.Run(t, func(env *testscript.Env) error {
		// Scripts have no home, so the go command is told where its cache is.
		cache, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()
		env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
		root, errRoot := filepath.Abs("../..")
		env.Setenv("SOURCE", root)
		return errors.Join(err, errRoot)
	})
}
