//go:build !js

package cli

import (
	"errors"
	"time"

	"github.com/isotick/isotick/cli/internal/extra"
)

// natsFlags say how to reach a NATS server, if one is to be used.
type natsFlags struct{ options extra.Options }

func (n *natsFlags) flags(f *Flags, help string) {
	o := &n.options
	f.Func("nats", help, func(text string) error {
		if extra.Connect == nil {
			return missingImport("cluster")
		}
		if o.URL = text; text == "" {
			return errors.New("it needs a URL, such as nats://127.0.0.1:4222")
		}
		return nil
	})
	f.Input(&o.Creds, "nats-creds", "sign in to NATS with the credentials in `FILE`")
	f.Input(&o.CA, "nats-ca", "trust the certificate authority in `FILE` for NATS")
	f.Input(&o.Cert, "nats-cert", "show NATS the client certificate in `FILE`")
	f.Input(&o.Key, "nats-key", "the key of that certificate, in `FILE`")
	f.Func("nats-lease", "count a silent worker or relay as dead after this `TIME` (default 15s)", func(text string) (err error) {
		if o.Lease, err = time.ParseDuration(text); err != nil || o.Lease < 100*time.Millisecond || o.Lease > time.Hour {
			return errors.New("it is not a time from 100ms to 1h")
		}
		return nil
	})
}

func (n *natsFlags) given() bool { return n.options.URL != "" }

func (n *natsFlags) connect(s *Shell) (extra.Cluster, error) {
	if n.options.Note == nil {
		n.options.Note = s.Note
	}
	return extra.Connect(s.Context, n.options)
}
