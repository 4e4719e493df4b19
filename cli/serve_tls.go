//go:build !js

package cli

import (
	"strings"

	"github.com/isotick/isotick/server"
)

const selfSignedAdvice = "Browsers will warn once about this server's own certificate. To avoid that, use --acme or --cert, or --plain-http on a network that you trust."

func (c *serve) settleCertificate() error {
	switch {
	case (c.config.CertFile == "") != (c.config.KeyFile == ""):
		return Usagef("--cert and --key go together")
	case !c.flags.Changed("acme") && c.acme != server.ACME{}:
		return Usagef("--acme-directory and --acme-cache need --acme NAME")
	case !c.flags.Changed("acme"):
		return nil
	case c.config.CertFile != "":
		return Usagef("--acme gets a certificate, so leave --cert and --key out")
	}
	if err := c.acme.Check(); err != nil {
		return Usagef("--acme: %w", err)
	}
	if c.config.ACME = &c.acme; !c.flags.Changed("addr") {
		c.config.Addr = ":443"
	}
	return nil
}

// showsOwnCertificate reports whether links take browsers to a self-signed certificate.
func (c *serve) showsOwnCertificate(host *server.Server) bool {
	secure := func(url string) bool { return strings.HasPrefix(strings.ToLower(url), "https:") }
	return secure(host.URL()) && !secure(c.config.PublicURL) && c.config.CertFile == "" && c.config.ACME == nil
}
