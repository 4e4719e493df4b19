// Package queue shares work between machines through NATS JetStream: a queue
// of jobs with their results, a store of files, and a board of notices.
// It knows no game.
// docs/how-to/many-machines.md lists what it keeps on the server.
package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/isotick/isotick/cli/internal/extra"
)

const (
	jobStream    = "ISOTICK_JOBS"
	resultStream = "ISOTICK_RESULTS"
	// keepFor is how long the server holds what nobody came back for.
	keepFor = 7 * 24 * time.Hour

	defaultLease = 15 * time.Second
	retryPause   = 250 * time.Millisecond
	// requestTime bounds one request, so that a lost answer costs only a retry.
	requestTime = 5 * time.Second
)

// A Cluster is a connection, which reconnects for as long as it is open.
type Cluster struct {
	extra.Options
	conn *nats.Conn
	js   jetstream.JetStream
}

// Connect opens a connection, and makes the streams if they are missing.
func Connect(ctx context.Context, o extra.Options) (*Cluster, error) {
	if err := checkSecrets(o.URL); err != nil {
		return nil, err
	}
	o.Lease = cmp.Or(o.Lease, defaultLease)
	c := &Cluster{Options: o}
	err := c.connect()
	if err == nil && (!o.Patient || c.Connected()) {
		if err = c.makeStreams(ctx); err != nil {
			c.Close()
		}
	}
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, nats.ErrNoResponders) {
		err = errors.New("JetStream is off; start the server with -js")
	}
	if err != nil {
		return nil, fmt.Errorf("NATS at %s: %w", withoutSecrets(o.URL), err)
	}
	return c, nil
}

func (c *Cluster) connect() (err error) {
	options := []nats.Option{
		nats.Name("isotick"), nats.MaxReconnects(-1), nats.ReconnectWait(retryPause), nats.RetryOnFailedConnect(c.Patient),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { c.Note("lost NATS; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { c.Note("reached NATS again") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { c.Note("NATS: %v", err) }),
	}
	options = append(options, noticeSilence(c.Lease)...)
	if c.Creds != "" {
		options = append(options, nats.UserCredentials(c.Creds))
	}
	if c.CA != "" {
		options = append(options, nats.RootCAs(c.CA))
	}
	if c.Cert != "" || c.Key != "" {
		options = append(options, nats.ClientCert(c.Cert, c.Key))
	}
	if c.conn, err = nats.Connect(c.URL, options...); err != nil {
		if bad, ok := errors.AsType[*url.Error](err); ok {
			return bad.Err // its own text quotes the URL, secrets and all
		}
		return err
	}
	c.js, err = jetstream.New(c.conn, jetstream.WithDefaultTimeout(requestTime))
	return err
}

// Connected reports whether the server can be reached just now.
func (c *Cluster) Connected() bool { return c.conn.IsConnected() }

// Close sends what is waiting, if it can, and disconnects.
func (c *Cluster) Close() {
	if c.conn.IsConnected() {
		_ = c.conn.FlushTimeout(time.Second) // all that is sent may be lost and repeated
	}
	c.conn.Close()
}

// makeStreams leaves a stream that exists as it is, so that an operator may
// give it replicas or limits.
func (c *Cluster) makeStreams(ctx context.Context) error {
	for _, config := range []jetstream.StreamConfig{
		{Name: jobStream, Subjects: []string{jobPrefix + ">"}, Retention: jetstream.WorkQueuePolicy, MaxAge: keepFor},
		{Name: resultStream, Subjects: []string{resultPrefix + ">"}, MaxAge: keepFor},
	} {
		if _, err := c.stream(ctx, config); err != nil {
			return err
		}
	}
	return nil
}

// stream makes a stream only if it is missing, since an account may refuse our
// settings before it looks whether the name is taken.
func (c *Cluster) stream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := c.js.Stream(ctx, config.Name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	if stream, err = c.js.CreateStream(ctx, config); errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return c.js.Stream(ctx, config.Name)
	} else if err != nil {
		return nil, fmt.Errorf("the stream %s is missing, and cannot be made: %w", config.Name, err)
	}
	return stream, nil
}

// persist repeats an operation until it succeeds, the context ends, or it fails
// in a way that waiting cannot fix.
func (c *Cluster) persist(ctx context.Context, operation func() error) error {
	for told := false; ; told = true {
		err := operation()
		if err == nil || ctx.Err() != nil || c.isFinal(err) {
			return cmp.Or(ctx.Err(), err)
		}
		if c.conn.IsConnected() {
			if !told && !errors.Is(err, errReconnected) {
				c.Note("NATS: %v; trying again", err)
			}
			_ = c.makeStreams(ctx) // a server may come back empty; the next try tells
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
}

func (c *Cluster) isFinal(err error) bool {
	const badRequest = 400
	refusal, refused := errors.AsType[*jetstream.APIError](err)
	return c.conn.IsClosed() || errors.Is(err, nats.ErrMaxPayload) || errors.Is(err, ErrNotFound) || errors.As(err, new(localError)) ||
		refused && refusal.Code == badRequest
}

// A localError is no fault of NATS.
type localError struct{ error }

func (e localError) Unwrap() error { return e.error }
