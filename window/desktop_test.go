//go:build linux

package window

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// A process can open only one window, so each is this test program again. The variable
// names the program that it then is.
const programVariable = "WINDOW_TEST_PROGRAM"

var programs = map[string]func(){}

func TestMain(m *testing.M) {
	if program := programs[os.Getenv(programVariable)]; program != nil {
		program()
		return
	}
	m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A desktop is an X server of the test's own, with a folder to work in.
type desktop struct {
	t           *testing.T
	folder      string
	environment []string
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	if testing.Short() {
		t.Skip("a short run opens no window")
	}
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "960x540x24")
	output, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() })
	display, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	d := &desktop{t: t, folder: t.TempDir()}
	d.environment = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(display), "XDG_CACHE_HOME="+d.folder)
	return d
}

// do has xdotool press keys and move the mouse.
func (d *desktop) do(words string) {
	d.t.Helper()
	command := exec.Command("xdotool", strings.Fields(words)...)
	command.Env = d.environment
	if output, err := command.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %s: %v\n%s", words, err, output)
	}
}

// A running is one of the programs.
type running struct {
	*desktop
	command *exec.Cmd
	output  bytes.Buffer
	ended   chan struct{}
	err     error

	mutex sync.Mutex
	notes string // its standard error
}

func (d *desktop) start(program string, args ...string) *running {
	d.t.Helper()
	self, err := os.Executable()
	must(d.t, err)
	r := &running{desktop: d, command: exec.Command(self, args...), ended: make(chan struct{})}
	r.command.Dir, r.command.Stdout, r.command.Stderr = d.folder, &r.output, r
	r.command.Env = append(d.environment, programVariable+"="+program)
	must(d.t, r.command.Start())
	go func() {
		r.err = r.command.Wait()
		close(r.ended)
	}()
	d.t.Cleanup(func() {
		_ = r.command.Process.Kill()
		<-r.ended
	})
	return r
}

// open starts a game's window, which is silent and 480 by 270 pixels in the middle of the screen.
func (d *desktop) open(program string, args ...string) *running {
	d.t.Helper()
	return d.start(program, append([]string{"window", "--mute", "--width=480", "--height=270", "--format=json"}, args...)...)
}

func (r *running) Write(data []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.notes += string(data)
	return len(data), nil
}

// await waits for a text on standard error, and forgets all up to it.
func (r *running) await(text string) {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(5 * time.Millisecond) {
		ended := false
		select {
		case <-r.ended:
			ended = true
		default:
		}
		r.mutex.Lock()
		notes, rest, found := strings.Cut(r.notes, text)
		if found {
			r.notes = rest
		}
		r.mutex.Unlock()
		if found {
			return
		} else if ended || time.Now().After(deadline) {
			r.t.Fatalf("the program has not said %q, but:\n%s", text, notes)
		}
	}
}

// wait waits for the program's end.
func (r *running) wait() {
	r.t.Helper()
	select {
	case <-r.ended:
	case <-time.After(2 * time.Minute):
		r.t.Fatal("the program has not ended")
	}
	if r.err != nil {
		r.t.Fatalf("%v\n%s", r.err, r.notes)
	}
}

// results waits for the window to close.
func (r *running) results() []Result {
	r.t.Helper()
	r.wait()
	var told report
	must(r.t, json.Unmarshal(r.output.Bytes(), &told))
	return told.Matches
}
