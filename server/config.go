//go:build !js

package server

import (
	"cmp"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/origin"
)

// DefaultAddr is where a server listens unless it is told otherwise.
const DefaultAddr = "127.0.0.1:7420"

// A Config sets a server up. Only Games is needed.
type Config struct {
	Games []*isotick.Game
	// Addr is the HOST:PORT to listen on, for both TCP and UDP. Port 0 picks one.
	Addr string
	// PublicURL is how players reach the server, such as https://play.example.com.
	// The default is the address that it listens on. With https and no certificate,
	// it says that a proxy in front of the server ends TLS.
	PublicURL string
	// Certificate is the operator's own. It may instead come from CertFile and
	// KeyFile, which are in PEM form and are read again when they are renewed, or
	// from an authority through ACME. Without any of these the server signs its
	// own, and pins it in each invite link.
	Certificate       *tls.Certificate
	CertFile, KeyFile string
	ACME              *ACME
	// PlainHTTP lets browsers on other machines in without TLS. Whoever can read
	// their traffic can take their seats.
	PlainHTTP bool
	// Origins are other sites whose pages may use the lobby, such as
	// https://example.com.
	Origins []string

	// Page, if not nil, gets every request that is not the lobby's own, among them
	// those for invite links, /m/ID.
	Page http.Handler
	// SignIn, if not nil, is asked before anybody lists, creates or enters a
	// match. Its error is shown to them.
	SignIn func(*http.Request) (User, error)

	// Folder, if not empty, gets each match's replay and the evidence of desyncs. It also
	// holds the unfinished matches, which a server on the same port resumes after a crash.
	Folder string
	// Failover, if not nil, holds those matches instead, so that another server can take them over.
	Failover Failover
	// Referee has the server simulate each match from its start, and not only once hashes differ.
	Referee bool
	Limits  Limits
	// Log gets what happens. It is never given a token.
	Log *slog.Logger

	// OnChange, if not nil, hears of each match as it is created, changes and
	// finishes; by then its replay is whole. It may take its time, and then misses
	// states in between. If another server takes the match over, the last says Elsewhere.
	OnChange func(MatchInfo)
	// Elsewhere, if not nil, returns the matches of other servers. They are listed
	// with this one's, and their IDs lead on to their links.
	Elsewhere func() []MatchInfo
}

// A User is somebody whom [Config.SignIn] has let in.
type User struct {
	Name    string // if not empty, in place of the one that they ask for
	MayHost bool   // they may create matches
}

// Limits bound what a server takes on. A zero field has its default.
type Limits struct {
	Matches     int // at once; 256
	Connections int // of TCP and QUIC together; 4,096
	// PerAddress is the connections of one IPv4 address or IPv6 /64; 300. As many
	// requests may come from it at once, and a tenth of that each second.
	PerAddress int
	Spectators int           // of one match; 64
	Snapshot   int           // in bytes, compressed; 16 MiB
	Silence    time.Duration // until a client is dropped; 10 seconds
	Idle       time.Duration // until a match with nobody connected is closed; 10 minutes

	// Beyond either of these, new matches are refused.
	Memory int64 // that the server's simulations are estimated to take, in bytes; 1 GiB
	Disk   int64 // of all the files in Folder, in bytes; 10 GiB
}

func (c *Config) settle() error {
	l := &c.Limits
	switch {
	case len(c.Games) == 0:
		return errors.New("a server needs at least one game")
	case min(l.Matches, l.Connections, l.PerAddress, l.Spectators, l.Snapshot) < 0 || min(l.Silence, l.Idle) < 0 || min(l.Memory, l.Disk) < 0:
		return errors.New("a server's limits cannot be negative")
	}
	*l = Limits{
		cmp.Or(l.Matches, 256), cmp.Or(l.Connections, 4096), cmp.Or(l.PerAddress, 300), cmp.Or(l.Spectators, 64),
		l.Snapshot, l.Silence, cmp.Or(l.Idle, 10*time.Minute), cmp.Or(l.Memory, 1<<30), cmp.Or(l.Disk, 10<<30),
	}
	c.Addr, c.Log = cmp.Or(c.Addr, DefaultAddr), cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	for _, site := range c.Origins {
		if _, err := origin.Parse(site); err != nil {
			return err
		}
	}
	return c.checkCertificate()
}

func (c *Config) checkCertificate() error {
	switch files := c.CertFile != ""; {
	case files != (c.KeyFile != ""):
		return errors.New("a server's CertFile and KeyFile go together")
	case c.Certificate != nil && (files || c.ACME != nil) || files && c.ACME != nil:
		return errors.New("a server takes only one of Certificate, CertFile and ACME")
	case c.ACME != nil:
		return c.ACME.Check()
	}
	return nil
}
