//go:build !js

package cli

import (
	"context"
	"fmt"
)

// joinFleet is the last change to the server's config. The server starts even
// while NATS is down.
func (c *serve) joinFleet(s *Shell) (leave func(), _ error) {
	if !c.nats.given() && c.nats.options.Failover {
		return nil, Usagef("--failover needs --nats, where the servers keep their matches")
	}
	if !c.nats.given() {
		return func() {}, nil
	}
	if c.config.Folder == "" {
		return nil, Usagef("--nats needs a folder in --replays, where replays wait until they are stored")
	}
	c.nats.options.Patient = true
	c.nats.options.Note = func(format string, args ...any) { c.config.Log.Warn(fmt.Sprintf(format, args...)) }
	shared, err := c.nats.connect(s)
	if err != nil {
		return nil, err
	}
	leaveFleet := shared.Join(&c.config)
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
		defer cancel()
		leaveFleet(ctx)
		shared.Close()
	}, nil
}
