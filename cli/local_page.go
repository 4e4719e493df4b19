//go:build !js

package cli

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"

	"github.com/isotick/isotick/web"
)

// A localPage holds the settings of a command that opens the page.
type localPage struct {
	addr    string
	noOpen  bool
	replays string
	watch   bool
}

func (p *localPage) flags(f *Flags) {
	p.addr, p.replays = "127.0.0.1:0", "replays"
	f.StringVar(&p.addr, "addr", p.addr, "listen on `HOST:PORT`; port 0 is any free one")
	f.BoolVar(&p.noOpen, "no-open", false, "print the address, but open no browser")
	f.StringVar(&p.replays, "replays", p.replays, "record the matches in the folder `DIR`")
}

// serve shows a site, with the debugger, until Ctrl-C.
func (p *localPage) serve(s *Shell, site *web.Local) error {
	name, _, err := net.SplitHostPort(p.addr)
	if err != nil {
		return Usagef("--addr %.64q is not HOST:PORT, such as 127.0.0.1:8080", p.addr)
	}
	site.Record = s.recordIn(p.replays)
	if p.watch && web.Watched() {
		return site.ServeWatched(s.Context, name)
	}
	listener, err := net.Listen("tcp", p.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another with --addr", err)
	}
	at := *listener.Addr().(*net.TCPAddr)
	if !at.IP.IsLoopback() {
		s.Note("anyone who can reach %s can use this page", &at)
	}
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	address := "http://" + at.String() + "/"
	if s.format == "human" {
		fmt.Fprintln(s.stdout, address)
	}
	s.Note("the page is at %s; Ctrl-C stops it", address)
	if !p.noOpen {
		go s.openBrowser(address)
	}
	if p.watch {
		return web.Watch(s.Context, listener, name, os.Args[1:], s.Note)
	}
	return site.Serve(s.Context, listener, name)
}

func (s *Shell) openBrowser(address string) {
	opener := []string{"xdg-open", address}
	switch runtime.GOOS {
	case "darwin":
		opener = []string{"open", address}
	case "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler", address}
	}
	if err := exec.Command(opener[0], opener[1:]...).Run(); err != nil {
		s.Note("no browser opened (%v); open the address yourself", err)
	}
}
