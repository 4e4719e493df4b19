//go:build !js

package server

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/isotick/isotick/internal/origin"
)

// A certifier returns the certificate for a handshake.
type certifier func(*tls.ClientHelloInfo) (*tls.Certificate, error)

// An identity is how a server shows who it is.
type identity struct {
	tcp, quic *tls.Config
	// begin, if not nil, is to run in the background once the server listens.
	begin func()
}

// chooseIdentity settles the certificate.
func (s *Server) chooseIdentity() (_ identity, err error) {
	var get certifier
	switch c := &s.config; {
	case c.ACME != nil:
		return c.ACME.identity(c.Log)
	case c.CertFile != "":
		get, err = followFiles(c.CertFile, c.KeyFile, c.Log)
	case c.Certificate != nil:
		get = func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return c.Certificate, nil }
	default:
		if s.signer, err = newSelfSigner(s.storedKey()...); err != nil {
			return identity{}, err
		}
		return identity{tcp: s.signer.config(lasting), quic: s.signer.config(brief)}, nil
	}
	config := &tls.Config{GetCertificate: get}
	return identity{tcp: config, quic: config}, err
}

// chooseSite settles what links say of a server that listens at an address.
func (s *Server) chooseSite(listening net.Addr) error {
	s.site.Scheme, s.site.Host = "http", reachableAt(listening)
	if acme := s.config.ACME; acme != nil {
		_, port, _ := net.SplitHostPort(s.site.Host)
		s.site.Host = strings.TrimSuffix(net.JoinHostPort(acme.Name, port), ":443")
	}
	if s.signer == nil {
		s.site.Scheme = "https"
	}
	if s.config.PublicURL != "" {
		site, err := origin.Parse(s.config.PublicURL)
		if err != nil {
			return err
		}
		s.site = *site
	}
	if s.proxied = s.signer != nil && s.site.Scheme == "https"; s.signer == nil || s.proxied {
		return nil
	}
	s.pin = s.signer.pin
	if !s.config.PlainHTTP && !isLoopback(listening.String()) && !isLoopback(s.site.Host) {
		s.site.Scheme, s.site.Host = "https", net.JoinHostPort(s.site.Hostname(), cmp.Or(s.site.Port(), "80"))
	}
	return nil
}

// rereadInterval is how often a certificate's files are read at most.
const rereadInterval = time.Second

// followFiles serves the certificate that two files hold now. While they are no
// pair, as in the middle of a renewal, it serves the last one that they held.
func followFiles(certFile, keyFile string, log *slog.Logger) (certifier, error) {
	var latest atomic.Pointer[tls.Certificate]
	read := func() error {
		cert, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return fmt.Errorf("%s and %s are not a certificate and its key in PEM form: %w", certFile, keyFile, err)
		}
		if old := latest.Swap(&cert); old != nil && !old.Leaf.Equal(cert.Leaf) {
			log.Info("certificate renewed", "file", certFile, "expires", cert.Leaf.NotAfter)
		}
		return nil
	}
	reread, complain := &rate.Sometimes{Interval: rereadInterval}, &rate.Sometimes{Interval: complaintInterval}
	return func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		reread.Do(func() {
			if err := read(); err != nil {
				complain.Do(func() { log.Warn("the previous certificate stays in use", "error", err.Error()) })
			}
		})
		return latest.Load(), nil
	}, read()
}
