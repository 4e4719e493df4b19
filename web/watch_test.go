//go:build !js

package web_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/isotick/isotick/internal/tests/browsertest"
)

// An editing is a copy of testdata/watched in a module of its own, under play --watch.
type editing struct {
	*browsertest.Page
	t      *testing.T
	folder string
}

func startEditing(t *testing.T) *editing {
	t.Helper()
	browsertest.Need(t)
	e := &editing{t: t, folder: t.TempDir()}
	root, err := filepath.Abs("..")
	must(t, err)
	must(t, os.CopyFS(e.folder, os.DirFS("testdata/watched")))
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(root, name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(e.folder, name), data, 0o666))
	}
	const module = "github.com/isotick/isotick"
	e.edit("go.mod", "module "+module, fmt.Sprintf("module watched\nrequire %s v0.0.0\nreplace %[1]s => %q", module, root))
	program := filepath.Join(t.TempDir(), "watched.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program)
	build.Dir = e.folder
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	play, scratch := exec.Command(program, "play", "--watch", "--no-open"), t.TempDir()
	play.Dir, play.Stderr, play.Env = e.folder, t.Output(), append(os.Environ(), "TMPDIR="+scratch)
	output, err := play.StdoutPipe()
	must(t, err)
	must(t, play.Start())
	t.Cleanup(func() {
		if runtime.GOOS == "windows" {
			_, _ = play.Process.Kill(), play.Wait()
			return
		}
		must(t, play.Process.Signal(os.Interrupt))
		must(t, play.Wait())
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("the watcher has left %v behind", left)
		}
	})
	address, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	e.Page = browsertest.Open(t, strings.TrimSpace(address))
	return e
}

// edit replaces each old text with a new one, and saves the file as an editor does.
func (e *editing) edit(name string, oldAndNew ...string) {
	e.t.Helper()
	path := filepath.Join(e.folder, name)
	data, err := os.ReadFile(path)
	must(e.t, err)
	must(e.t, os.WriteFile(path+".tmp", []byte(strings.NewReplacer(oldAndNew...).Replace(string(data))), 0o666))
	must(e.t, os.Rename(path+".tmp", path))
}

func (e *editing) expect(label string, value any) {
	e.t.Helper()
	e.Wait(`app.match.scene.hud.find((line) => line.label === %q).text === "%v"`, label, value)
}

func (e *editing) says(selector, text string) {
	e.t.Helper()
	e.Wait("document.querySelector(%q).textContent.includes(%q)", selector, text)
}

func TestEditsReachTheRunningMatch(t *testing.T) {
	e := startEditing(t)
	e.Click("#play")
	e.expect("Gold", 0)
	e.Run("window.neverReloaded = true; app.match.camera.zoomBy(2)")
	e.Press("KeyE")
	e.Press("KeyE")
	e.expect("Gold", 2*3)

	// A table is no longer what the state was made with, and a resource follows set-up.
	e.edit("ores.csv", "gold,3", "gold,10")
	e.expect("Worth", 10)
	e.says("#live-state", "Kept the state")
	e.Press("KeyE")
	e.expect("Gold", 2*3+10)

	e.edit("ores.csv", "gold,10", "gold,ten")
	e.says("#live-problem", `ores.csv, row 2, column "worth"`)
	e.Press("KeyE")
	e.expect("Gold", 2*3+2*10)
	e.edit("ores.csv", "gold,ten", "gold,7")
	e.expect("Worth", 7)
	e.Click("#live-replay")
	e.expect("Gold", 4*7)

	e.edit("main.go", "gold.Get().Coins +=", "gold.Get().Coinz +=")
	e.says("#live-problem", "Coinz undefined")
	e.Screenshot("live-error")
	e.Press("KeyE")
	e.expect("Gold", 5*7)
	e.Press("KeyP")
	e.Run(`app.link.ask("pace", app.match.pace).then(() => new Promise(requestAnimationFrame))`)
	tick := browsertest.Eval[int](e.Page, `app.link.ask("save").then((saved) => saved.tick)`)

	// The new code has another key and command, a new field, and has lost one that the state has.
	e.edit("main.go", "Coinz += ", "Coins += 2 * ", "Coins, Spare int32", "Tax int8; Coins int32", "KeyE", "KeyR", "Loads int8", "Deep bool; Loads int32")
	e.says("#live-problem", "Spare was removed")
	e.Click("#live-replay")
	e.expect("Gold", 2*5*7)
	e.says("#live-state", fmt.Sprintf("Replayed to tick %d", tick))
	e.Wait("app.match.pace.paused && app.match.scene.tick === %d && app.match.camera.magnification === 2", tick)

	e.Run(`document.querySelector("#live-mode").value = "replay"`)
	e.edit("ores.csv", "gold,7", "gold,13")
	e.expect("Gold", 2*5*13)
	e.Wait("app.match.pace.paused") // which the page hears just after the new scene
	e.Press("KeyP")
	e.Press("KeyR") // the sixth load of this ore panics
	e.Wait("app.match.ending.error.includes('caved in')")
	e.Run(`document.querySelector("#live-mode").value = "keep"`)
	e.edit("ores.csv", "gold,13", "gold,1")
	e.expect("Gold", 2*6*1)

	e.edit("ores.csv", "gold,1", "gold,666")
	e.expect("Worth", 666)
	e.Press("KeyR") // this one ends the process
	e.says("#live-problem", "exit status 3")
	e.edit("ores.csv", "gold,666", "gold,2")
	e.expect("Worth", 2)
	e.expect("Gold", 2*6*1)
	e.Wait("!app.match.ending && !app.covered && window.neverReloaded && !document.querySelector('#live-problem').textContent")
}
