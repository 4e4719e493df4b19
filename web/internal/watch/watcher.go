//go:build !js

// Package watch keeps the latest build of a program running behind one address. It
// watches the program's source and assets, builds it again when one changes, runs each
// build as a process of its own, and passes a page's requests on to those processes.
package watch

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// pollInterval is how often the files are looked at.
const pollInterval = 100 * time.Millisecond

// A status is what each page is told, whenever it changes.
type status struct {
	Build    int    `json:"build"` // the latest that runs
	Building bool   `json:"building"`
	Error    string `json:"error"` // why the latest edit has no build that runs
}

// A Watcher serves the latest build at the root, and build N at /build/N/. A WebSocket
// at /builds tells of new ones.
type Watcher struct {
	http.Handler

	args    []string
	note    func(format string, args ...any)
	scratch string
	stop    context.CancelFunc
	running sync.WaitGroup

	// These belong to the goroutine that follows the edits.
	program  string // the latest executable
	compiler *compiler
	files    fileSet
	started  int

	mutex   sync.Mutex
	builds  map[int]*build
	status  status
	changed chan struct{} // closed when the status changes
}

// Start runs this program again with some arguments, and follows the edits until Close.
func Start(ctx context.Context, args []string, note func(format string, args ...any)) (_ *Watcher, err error) {
	w := &Watcher{args: args, note: note, builds: map[int]*build{}, changed: make(chan struct{})}
	if w.program, err = os.Executable(); err != nil {
		return nil, err
	}
	if w.scratch, err = os.MkdirTemp("", "isotick-watch"); err != nil {
		return nil, err
	}
	ctx, w.stop = context.WithCancel(ctx)
	began := time.Now()
	if err := w.launch(ctx); err != nil {
		w.Close()
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/builds", func(out http.ResponseWriter, r *http.Request) { w.tell(ctx, out, r) })
	mux.HandleFunc("/build/{number}/", func(out http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.PathValue("number")) // there is no build 0
		http.StripPrefix("/build/"+r.PathValue("number"), w.proxy(number)).ServeHTTP(out, r)
	})
	mux.HandleFunc("/", func(out http.ResponseWriter, r *http.Request) {
		now, _ := w.current()
		w.proxy(now.Build).ServeHTTP(out, r)
	})
	w.Handler = mux
	w.running.Go(func() { w.follow(ctx, began) })
	return w, nil
}

// Close stops every build, and waits until they have finished their recordings.
func (w *Watcher) Close() {
	w.stop()
	w.running.Wait()
	_ = os.RemoveAll(w.scratch)
}

// follow runs a new build after each edit, until the context ends.
func (w *Watcher) follow(ctx context.Context, began time.Time) {
	var err error
	if w.compiler, err = findCompiler(ctx); err != nil && ctx.Err() == nil {
		w.note("only the assets on the disk are watched, since the program cannot be built again: %v", err)
	}
	for outdated := false; ; {
		if w.compiler != nil {
			w.compiler.listSources(ctx, &w.files)
		}
		edited := w.files.awaitEdit(ctx, began)
		if ctx.Err() != nil {
			return
		}
		began, err = time.Now(), nil
		w.update(func(s *status) { s.Building = true })
		if outdated = w.compiler != nil && (outdated || !w.files.onlyData(edited)); outdated {
			err = w.compile(ctx)
			outdated = err != nil
		}
		if err == nil {
			err = w.launch(ctx)
		}
		switch {
		case ctx.Err() != nil:
		case err != nil:
			w.note("%v", err)
			w.update(func(s *status) { s.Building, s.Error = false, err.Error() })
		default:
			w.note("%s has changed; build %d is running after %.1f s", filepath.Base(edited[0]), w.started, time.Since(began).Seconds())
		}
	}
}

func (w *Watcher) compile(ctx context.Context) error {
	program := filepath.Join(w.scratch, fmt.Sprintf("program-%d.exe", w.started+1))
	if err := w.compiler.compile(ctx, program); err != nil {
		return err
	}
	if filepath.Dir(w.program) == w.scratch {
		_ = os.Remove(w.program) // Windows keeps one that runs, until Close
	}
	w.program = program
	return nil
}

// launch runs the latest executable, and makes it the latest build.
func (w *Watcher) launch(ctx context.Context) error {
	w.started++
	number := w.started
	b, err := startBuild(ctx, w.program, w.args, filepath.Join(w.scratch, strconv.Itoa(number)), &w.running)
	if err != nil {
		return err
	}
	w.files.addData(b.Files)
	w.update(func(s *status) { w.builds[number], *s = b, status{Build: number} })
	w.running.Go(func() {
		<-b.ended
		w.update(func(s *status) {
			if delete(w.builds, number); s.Build == number && b.err != nil && ctx.Err() == nil {
				s.Error = b.err.Error()
			}
		})
	})
	w.retire()
	return nil
}

// retire stops the earlier builds that no page uses any more.
func (w *Watcher) retire() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for number, b := range w.builds {
		if b.requests == 0 && number != w.status.Build {
			b.stop()
			delete(w.builds, number)
		}
	}
}

// proxy passes a request on to a build, which runs for at least as long as that takes.
func (w *Watcher) proxy(number int) http.Handler {
	count := func(requests int) *build {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		b := w.builds[number]
		if b != nil {
			b.requests += requests
		}
		return b
	}
	return http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		b := count(1)
		if b == nil {
			http.Error(out, "that build is not running; save a file to start another", http.StatusServiceUnavailable)
			return
		}
		defer w.retire()
		defer count(-1)
		b.proxy.ServeHTTP(out, r)
	})
}

func (w *Watcher) update(change func(*status)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.status)
	close(w.changed)
	w.changed = make(chan struct{})
}

func (w *Watcher) current() (now status, changed <-chan struct{}) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.status, w.changed
}

// tell sends a page the status, and again after each change.
func (w *Watcher) tell(ctx context.Context, out http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(out, r, nil)
	if err != nil {
		return // it has answered
	}
	defer func() { _ = conn.CloseNow() }()
	for ctx := conn.CloseRead(ctx); ; {
		now, changed := w.current()
		if wsjson.Write(ctx, conn, now) != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
