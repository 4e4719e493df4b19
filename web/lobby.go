//go:build !js

package web

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/isotick/isotick"
)

// buildPatience is how long a request waits for the wasm before it is told why.
const buildPatience = time.Second

// A Lobby is the page of a server of matches, at its root and at each invite
// link. It gets its wasm when the first browser asks.
type Lobby struct {
	site     Site
	program  string
	loadWasm func() (*Wasm, error)
	frame    func() (Files, error) // all but the wasm

	begin  sync.Once
	loaded chan struct{} // closed once there are files, or an error
	files  Files
	err    error
}

// NewLobby returns the page for some games. Program is the name to give a
// visitor for the command line.
func NewLobby(games []*isotick.Game, program string, loadWasm func() (*Wasm, error)) *Lobby {
	site := Site{Games: games, modules: []string{"lobby/lobby.js"}, settings: map[string]any{"program": program}}
	return &Lobby{
		site: site, program: program, loadWasm: loadWasm, loaded: make(chan struct{}),
		frame: sync.OnceValues(func() (Files, error) { return lobbyFiles(site) }),
	}
}

func lobbyFiles(site Site) (Files, error) {
	files, err := site.files()
	if err == nil { // an invite link is not at the root, where the files are
		files[indexFile] = bytes.Replace(files[indexFile], []byte("<title>"), []byte(`<base href="/"><title>`), 1)
	}
	return files, err
}

// Load gets the wasm now, unless that has been tried.
func (l *Lobby) Load() error {
	<-l.loading()
	return l.err
}

func (l *Lobby) loading() <-chan struct{} {
	l.begin.Do(func() {
		go func() {
			defer close(l.loaded)
			if l.site.Wasm, l.err = l.loadWasm(); l.err == nil {
				l.files, l.err = lobbyFiles(l.site)
			}
		}()
	})
	return l.loaded
}

func (l *Lobby) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, "/m/") {
		r = r.Clone(r.Context())
		r.URL.Path = "/"
	}
	if name := strings.TrimPrefix(r.URL.Path, "/"); name == siteFile && !r.URL.Query().Has("views") || name == supportFile || name == wasmFile {
		l.serveWithWasm(w, r)
	} else if files, err := l.frame(); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	} else {
		files.ServeHTTP(w, r)
	}
}

// serveWithWasm keeps the cause of a failure to the log, since it names the
// server's folders.
func (l *Lobby) serveWithWasm(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	select {
	case <-l.loading():
	case <-time.After(buildPatience):
		w.WriteHeader(http.StatusAccepted)
		_, _ = io.WriteString(w, "The server is building the game for browsers. That is needed once, and can take a minute…")
		return
	}
	if l.err != nil {
		http.Error(w, fmt.Sprintf("this server cannot build its games for browsers, and its log says why. "+
			"An invite link still works with \"%s join LINK\".", l.program), http.StatusInternalServerError)
		return
	}
	l.files.ServeHTTP(w, r)
}
