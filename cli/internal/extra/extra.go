//go:build !js

// Package extra is where the separate imports of package cli leave their features.
package extra

import (
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/sweep"
)

// Plot is nil unless the program imports cli/plot.
var Plot *Plotter

// A Plotter has the functions of package sweep/plot.
type Plotter struct {
	Boxes          func(to io.Writer, svg bool, summaries []sweep.Summary, names []string) error
	Bands          func(to io.Writer, svg bool, bands []sweep.Band) error
	WithProvenance func(picture []byte, provenance datafile.Provenance) []byte
}

// These are the most settings that box plots, and plots over time, can show legibly.
const (
	MaxPlotSettings = 60
	MaxBandSettings = 12
)

// Connect is nil unless the program imports cli/cluster.
var Connect func(context.Context, Options) (Cluster, error)

// Options say how to reach NATS. A user and password, or a token, go in the URL.
type Options struct {
	URL           string
	Creds         string // a credentials file
	CA, Cert, Key string // for TLS
	// Lease is how long a worker may be silent before its job goes to another.
	Lease time.Duration
	// Failover makes Join keep unfinished matches on NATS, for any server to take over.
	Failover bool
	// Patient makes Connect succeed while the server is down.
	Patient bool
	// Note hears of trouble that is being waited out.
	Note func(format string, args ...any)
}

// MaxFileSize is the largest asset or replay that travels to or from a worker.
const MaxFileSize = 1 << 30

// A Cluster shares work between machines.
type Cluster interface {
	// Sweep has the workers do the runs that are left.
	Sweep(context.Context, *sweep.Sweep) error
	// Verify has the workers judge some replays. A verdict may come more than once.
	Verify(ctx context.Context, replays []Replay, how Checks, deliver func(int, Verdict)) error
	// Work does jobs for some games until the context ends, and returns how many.
	Work(ctx context.Context, games []*isotick.Game, slots int, judge Judge) (int64, error)
	// Join adds a shared lobby and the storing of matches to a server's config, whose
	// Folder and Log must be set. Call leave after the server has shut down.
	Join(*server.Config) (leave func(context.Context))
	Close()
}

// A Replay is a file to verify, and what a worker must have to do so.
type Replay struct {
	Path  string
	Game  string
	Rules int
}

// Checks say how a replay is verified.
type Checks struct {
	Ticks sim.Tick `json:"ticks,string"`
	Check bool     `json:"check,omitempty"`
}

// A Judge verifies a replay on a worker, and returns the report.
type Judge func(replay []byte, how Checks) (json.RawMessage, error)

// A Verdict is what a worker's [Judge] returned, or why no worker finished.
type Verdict struct {
	Worker   string
	Report   json.RawMessage
	SetAside string
}
