//go:build !js

package main

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/isotick/isotick/internal/tests/browsertest"
)

// TestAnInstalledProgramServesAMatchToTwoBrowsers tries the last game of the
// program that ISOTICK_PROGRAM names, as scripts/try-installed has it do.
func TestAnInstalledProgramServesAMatchToTwoBrowsers(t *testing.T) {
	program := os.Getenv("ISOTICK_PROGRAM")
	if program == "" {
		t.Skip("ISOTICK_PROGRAM names no installed program")
	}
	server := exec.Command(program, "serve", "--addr", "127.0.0.1:0")
	server.Dir, server.Stderr = t.TempDir(), t.Output()
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() }) // after the browsers, which would log errors
	line, _ := bufio.NewReader(output).ReadString('\n')
	lobby := regexp.MustCompile(`http://[0-9.:]+`).FindString(line)
	if lobby == "" {
		t.Fatalf("it printed %q", line)
	}

	host := browsertest.Open(t, lobby)
	host.Click("[data-game]:last-child")
	host.Click("#create")
	host.Find("#start")
	guest := browsertest.Open(t, browsertest.Eval[string](host, `document.querySelector("#link").value`))
	guest.Click("#join")
	host.Wait(`document.querySelectorAll(".seats .connected").length === 2`)
	host.Click("#start")
	guest.Wait("app.match.frames > 0")
	guest.Hold("KeyS")
	host.Wait("app.match.frames > 0 && app.match.scene.tick > 90")
	host.Screenshot("installed")
	host.Click("#people")
	host.Click("#end")
	if a, b := host.Text("#hash"), guest.Text("#hash"); a != b || len(a) != 16 {
		t.Errorf("the browsers end on %q and %q", a, b)
	}
}
