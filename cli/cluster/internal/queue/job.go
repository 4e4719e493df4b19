package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

// A job's subject is isotick.jobs.GAME.RULES.BATCH.KEY, and its result's
// isotick.results.BATCH.KEY.
const (
	jobPrefix    = "isotick.jobs."
	resultPrefix = "isotick.results."
)

// A Kind is what a worker must have to take a job.
type Kind struct {
	Game  string `json:"game"`
	Rules int    `json:"rules"`
}

// token is the kind as two tokens of a subject. A game's name has no tilde.
func (k Kind) token() string {
	return fmt.Sprintf("%s.%d", strings.ReplaceAll(k.Game, ".", "~"), k.Rules)
}

// A Job is some work. It may be done more than once.
type Job struct {
	Kind
	Payload []byte
}

// A Result is what came of a job.
type Result struct {
	Worker  string          `json:"worker"`
	Payload json.RawMessage `json:"payload,omitempty"`
	// SetAside says why the job was given up, if it was. Job is then its payload.
	SetAside string `json:"set_aside,omitempty"`
	Job      []byte `json:"job,omitempty"`
}

func (c *Cluster) submit(ctx context.Context, batch, key string, job Job, options ...jetstream.PublishOpt) error {
	return c.publish(ctx, jobPrefix+job.token()+"."+batch+"."+key, job.Payload, options...)
}

func (c *Cluster) publish(ctx context.Context, subject string, data []byte, options ...jetstream.PublishOpt) error {
	return c.persist(ctx, func() error {
		_, err := c.js.Publish(ctx, subject, data, options...)
		return err
	})
}

func resultSubjectOf(jobSubject string) string {
	tokens := strings.Split(jobSubject, ".")
	return resultPrefix + strings.Join(tokens[len(tokens)-2:], ".")
}

func jobsOf(batch string) string    { return jobPrefix + "*.*." + batch + ".*" }
func resultsOf(batch string) string { return resultPrefix + batch + ".*" }
