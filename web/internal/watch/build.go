//go:build !js

package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	// variable tells a build where to write its greeting. The file's name is its number.
	variable = "ISOTICK_WATCHED"
	// grace is how long a build may take to finish its recordings.
	grace = 10 * time.Second
	// startLimit is how long it may take to begin serving.
	startLimit = 2 * time.Minute
	// maxComplaint is the most bytes of its standard error that a page is shown.
	maxComplaint = 4000
)

// A greeting is what a build tells the watcher once it serves.
type greeting struct {
	Address string
	Files   []string // which it reads from the disk
}

// A build is a process that runs one version of the program.
type build struct {
	greeting
	proxy    *httputil.ReverseProxy
	requests int // under way; guarded by the watcher's mutex
	stop     context.CancelFunc
	ended    chan struct{}
	err      error // once it has ended
}

// startBuild runs a program, and waits until it has written its greeting to a file.
func startBuild(ctx context.Context, program string, args []string, file string, running *sync.WaitGroup) (*build, error) {
	b := &build{ended: make(chan struct{})}
	ctx, b.stop = context.WithCancel(ctx)
	command, complaints := exec.CommandContext(ctx, program, args...), &lastWords{}
	command.Args[0], command.Env = os.Args[0], append(os.Environ(), variable+"="+file)
	command.Stdout, command.Stderr = os.Stdout, io.MultiWriter(complaints, os.Stderr)
	lifeline, err := command.StdinPipe()
	if err == nil {
		command.Cancel, command.WaitDelay = lifeline.Close, grace
		err = command.Start()
	}
	if err != nil {
		b.stop()
		return nil, err
	}
	running.Go(func() {
		defer close(b.ended)
		if err := command.Wait(); err != nil {
			b.err = fmt.Errorf("the program has stopped (%w)\n%s", err, complaints)
		}
	})
	if err := b.awaitGreeting(file); err != nil {
		b.stop()
		return nil, err
	}
	b.proxy = &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", b.Address
	}}
	return b, nil
}

func (b *build) awaitGreeting(file string) error {
	for limit := time.After(startLimit); ; {
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &b.greeting) == nil {
			return nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-limit:
			return fmt.Errorf("the program has not begun to serve its page after %v", startLimit)
		case <-b.ended:
			if b.err == nil {
				return errors.New("the program has ended without serving its page")
			}
			return b.err
		}
	}
}

// lastWords keeps the end of a program's output, or from where it crashed.
type lastWords struct{ text string }

func (l *lastWords) Write(data []byte) (int, error) {
	l.text += string(data)
	crash := max(strings.Index(l.text, "fatal error: "), strings.Index(l.text, "panic: "))
	if crash < 0 {
		l.text = l.text[max(len(l.text)-maxComplaint, 0):]
	} else {
		l.text = l.text[crash:min(crash+maxComplaint, len(l.text))]
	}
	return len(data), nil
}

func (l *lastWords) String() string { return strings.TrimSpace(l.text) }

// A Self is this process, as the build of some watcher.
type Self struct {
	Number int
	// Folder is shared by all of that watcher's builds, and removed after the last.
	Folder string
}

// ThisBuild returns the zero Self unless a watcher has started this process.
var ThisBuild = sync.OnceValue(func() Self {
	file := os.Getenv(variable)
	number, err := strconv.Atoi(filepath.Base(file))
	if err != nil {
		return Self{}
	}
	_ = os.Unsetenv(variable) // the processes that this one starts are no builds
	return Self{number, filepath.Dir(file)}
})

// Greet tells the watcher where this build serves, and which files it reads. The
// context that it returns ends once the watcher has no use for the build, or is gone.
func (s Self) Greet(ctx context.Context, address string, files []string) (context.Context, error) {
	ctx, stop := context.WithCancel(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
		time.Sleep(2 * grace)
		os.Exit(1) // a system is in an endless loop, and no watcher is left to end the process
	}()
	data, _ := json.Marshal(greeting{address, files}) // strings always marshal
	return ctx, os.WriteFile(filepath.Join(s.Folder, strconv.Itoa(s.Number)), data, 0o600)
}
