//go:build !js

package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/web/internal/host"
)

// contentTypes does not leave it to the system, whose table may call a module plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".json": "application/json", ".svg": "image/svg+xml", ".gzip": "application/gzip",
}

// ServeHTTP serves the files, with index.html at the root.
func (f Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), indexFile)
	data, ok := f[name]
	switch {
	case !ok:
		http.NotFound(w, r)
		return
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "files can only be read", http.StatusMethodNotAllowed)
		return
	}
	header := w.Header()
	if kind, ok := contentTypes[path.Ext(name)]; ok {
		header.Set("Content-Type", kind)
	}
	header.Set("Cache-Control", "no-cache")
	header.Set("Etag", fmt.Sprintf(`"%016x"`, xxh3.Hash(data)))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "frame-ancestors 'none'") // index.html has the rest
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// socket is the path at which a page finds a native host.
const socket = "/host"

const (
	maxMessage   = 64 << 20 // bytes; one may hold a replay
	maxPages     = 16
	writeTimeout = 10 * time.Second
)

// Serve serves the site to its own pages, each with a native host, until the
// context ends. It returns once their recordings are finished. Name is the host
// name that the user gave the listener, if any.
func (l *Local) Serve(ctx context.Context, listener net.Listener, name string) error {
	config := l.config
	config.Record = l.Record
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var serving sync.RWMutex // held for reading by each page
	pages, mux := make(chan struct{}, maxPages), http.NewServeMux()
	mux.Handle("/", l.files)
	mux.HandleFunc(socket, func(w http.ResponseWriter, r *http.Request) {
		serving.RLock()
		defer serving.RUnlock()
		select {
		case pages <- struct{}{}:
			servePage(ctx, w, r, config)
			<-pages
		default:
			http.Error(w, "too many pages are open", http.StatusServiceUnavailable)
		}
	})
	err := serveOwn(ctx, listener, name, mux)
	cancel()
	serving.Lock()
	defer serving.Unlock()
	return err
}

// serveOwn serves a handler to its own pages, until the context ends.
func serveOwn(ctx context.Context, listener net.Listener, name string, handler http.Handler) error {
	server := &http.Server{Handler: ownOrigin(name, handler), ReadHeaderTimeout: writeTimeout}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// ownOrigin refuses other sites' pages, and names that anyone could point at
// this machine.
func ownOrigin(name string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
		_, notAddress := netip.ParseAddr(asked)
		switch {
		case notAddress != nil && asked != "localhost" && (name == "" || !strings.EqualFold(asked, name)):
			http.Error(w, "this server answers only to its own address", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "this server answers only its own page", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// servePage runs a host for one WebSocket.
func servePage(ctx context.Context, w http.ResponseWriter, r *http.Request, config host.Config) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // it has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxMessage)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	config.Gone = ctx.Done()
	h := host.New(config, func(data []byte, binary bool) {
		kind := websocket.MessageText
		if binary {
			kind = websocket.MessageBinary
		}
		ctx, done := context.WithTimeout(ctx, writeTimeout)
		defer done()
		if conn.Write(ctx, kind, data) != nil {
			cancel()
		}
	})
	defer h.Close()
	for inbox := read(ctx, conn); ; {
		select {
		case data, open := <-inbox:
			if !open {
				return
			}
			h.Receive(data)
		case <-time.After(h.Advance(time.Now())):
		}
	}
}

// read returns a socket's messages, until it or the context ends.
func read(ctx context.Context, conn *websocket.Conn) <-chan []byte {
	inbox := make(chan []byte)
	go func() {
		defer close(inbox)
		for {
			_, data, err := conn.Read(ctx)
			if err != nil {
				return
			}
			inbox <- data // its reader stays until the channel closes
		}
	}()
	return inbox
}
