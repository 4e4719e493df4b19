//go:build !js

package server

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/time/rate"
)

// complaintInterval is how often the log hears of the same trouble with a certificate.
const complaintInterval = time.Minute

// ACME says how to get a certificate from an authority such as Let's Encrypt, and
// accepts that authority's terms of service. The authority checks the name by
// connecting to its TCP port 443, which must lead to the server.
type ACME struct {
	// Name is the server's name in the DNS, such as play.example.com.
	Name string
	// Directory is the URL of the authority's directory. The default is Let's Encrypt's.
	Directory string
	// Folder keeps the keys and the certificate between starts, apart for each
	// authority. The default is isotick/acme in the user's configuration folder.
	Folder string
	// Client, if not nil, makes the requests to the authority.
	Client *http.Client
}

var hostName = regexp.MustCompile(`^(?i)([a-z0-9-]{1,63}\.)+[a-z0-9-]{1,63}$`)

// Check says what is wrong with the name or the directory.
func (a *ACME) Check() error {
	if _, err := netip.ParseAddr(a.Name); err == nil || !hostName.MatchString(a.Name) {
		return fmt.Errorf("%.100q is not a name in the DNS, such as play.example.com", a.Name)
	}
	_, err := a.directory()
	return err
}

func (a *ACME) directory() (*url.URL, error) {
	u, err := url.Parse(cmp.Or(a.Directory, autocert.DefaultACMEDirectory))
	if err != nil || u.Scheme != "https" || u.Host == "" {
		return nil, fmt.Errorf("the directory %.100q is not a URL that begins with https://", a.Directory)
	}
	return u, nil
}

func (a *ACME) manager() (*autocert.Manager, error) {
	directory, err := a.directory()
	if err != nil {
		return nil, err
	}
	folder := a.Folder
	if folder == "" {
		if folder, err = os.UserConfigDir(); err != nil {
			return nil, fmt.Errorf("name a folder to keep the certificate in: %w", err)
		}
		folder = filepath.Join(folder, "isotick", "acme")
	}
	// Without the folder each start would use up some of the authority's allowance.
	folder = filepath.Join(folder, url.QueryEscape(directory.Host))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("the certificate cannot be kept: %w", err)
	}
	return &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(a.Name), Cache: autocert.DirCache(folder),
		Client: &acme.Client{DirectoryURL: directory.String(), HTTPClient: a.Client},
	}, nil
}

func (a *ACME) identity(log *slog.Logger) (identity, error) {
	manager, err := a.manager()
	if err != nil {
		return identity{}, err
	}
	// Every client gets the one ECDSA certificate. The library would order a second,
	// with RSA, for a hello that has only TLS 1.3's suites, as QUIC's has.
	usual := &tls.ClientHelloInfo{ServerName: strings.ToLower(a.Name), CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	complain := &rate.Sometimes{Interval: complaintInterval}
	get := func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if slices.Contains(hello.SupportedProtos, acme.ALPNProto) && len(hello.SupportedProtos) == 1 {
			return manager.GetCertificate(hello) // the authority's challenge
		}
		cert, err := manager.GetCertificate(usual)
		const remedy = "check that the name leads to this server, on TCP port 443"
		if err != nil {
			complain.Do(func() { log.Error("there is no certificate; "+remedy, "name", a.Name, "error", err.Error()) })
		} else if leaf := cert.Leaf; time.Until(leaf.NotAfter) < min(leaf.NotAfter.Sub(leaf.NotBefore)/6, 15*24*time.Hour) {
			// The library renews with twice this much time left, and does not tell of a failure.
			complain.Do(func() {
				log.Error("the certificate was not renewed; "+remedy, "name", a.Name, "expires", leaf.NotAfter)
			})
		}
		return cert, err
	}
	return identity{
		tcp:  &tls.Config{GetCertificate: get, NextProtos: []string{"http/1.1", acme.ALPNProto}},
		quic: &tls.Config{GetCertificate: get},
		begin: func() {
			if cert, err := get(usual); err == nil {
				log.Info("certificate is ready", "name", a.Name, "expires", cert.Leaf.NotAfter)
			}
		},
	}, nil
}
