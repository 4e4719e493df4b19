//go:build !js && !wasip1

package server

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// loopbackDNS starts a name server in which every name is 127.0.0.1.
func loopbackDNS(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		_ = dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
			reply := new(dns.Msg).SetReply(query)
			if q := query.Question[0]; q.Qtype == dns.TypeA {
				reply.Answer = []dns.RR{must(dns.NewRR(q.Name + " A 127.0.0.1"))}
			}
			_ = w.WriteMsg(reply)
		}))
	}()
	return listener.Addr().String()
}

// A pebble is Let's Encrypt's authority for tests, on loopback.
type pebble struct {
	acme    ACME
	trusted *tls.Config
	orders  atomic.Int32
	// checkAt tells it, once, at which port a server answers its challenges.
	checkAt func(net.Addr)
}

func newPebble(t *testing.T, validSeconds uint64) *pebble {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	quiet, store, resolver := log.New(io.Discard, "", 0), db.NewMemoryStore(), loopbackDNS(t)
	authority := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: validSeconds}})
	p := &pebble{trusted: &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "play.isotick.test"}}
	p.trusted.RootCAs.AddCert(authority.GetRootCert(0).Cert)

	var routes http.Handler
	ready := make(chan struct{})
	p.checkAt = func(addr net.Addr) {
		front := wfe.New(quiet, store, va.New(quiet, 0, addr.(*net.TCPAddr).Port, false, resolver, store), authority, []string{"pebble.test"}, false, false, 1, 1)
		routes = front.Handler()
		close(ready)
	}
	directory := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if <-ready; strings.Contains(r.URL.Path, "finalize") {
			p.orders.Add(1)
		}
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(directory.Close)
	p.acme = ACME{Name: p.trusted.ServerName, Directory: directory.URL + wfe.DirectoryPath, Folder: t.TempDir(), Client: directory.Client()}
	return p
}

func TestACMEGetsOneCertificateAndKeepsIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for an authority")
	}
	p := newPebble(t, 0)
	s := newSite(t, Config{ACME: &p.acme})
	p.checkAt(s.tcp.Addr())
	eventually(t, "a certificate came before any client", func() bool { return strings.Contains(s.log.String(), "certificate is ready") })
	m := s.open("2", MatchConfig{})
	if link := m.Link(); !strings.HasPrefix(link, "https://play.isotick.test:") || strings.Contains(link, "#") {
		t.Errorf("the link is %s", link)
	}
	for _, transport := range transports {
		join(t, strings.Replace(m.Link(), p.acme.Name, "127.0.0.1", 1), DialConfig{TLS: p.trusted, Transport: transport})
	}
	await(t, m, func(i MatchInfo) bool { return i.Seats[0].Connected && i.Seats[1].Connected })

	restarted := newSite(t, Config{ACME: &p.acme})
	if !must(restarted.shown(p.trusted)).Equal(must(s.shown(p.trusted))) || p.orders.Load() != 1 {
		t.Errorf("two transports and a restart took %d certificates", p.orders.Load())
	}
}

func TestACMERenews(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a certificate to age")
	}
	p := newPebble(t, 12)
	s := newSite(t, Config{ACME: &p.acme})
	p.checkAt(s.tcp.Addr())
	first := must(s.shown(p.trusted))
	eventually(t, "the certificate was renewed", func() bool {
		leaf, err := s.shown(p.trusted)
		return err == nil && leaf.NotAfter.After(first.NotAfter)
	})
}

func TestACMESaysWhenTheNameLeadsElsewhere(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for an authority")
	}
	p := newPebble(t, 0)
	s := newSite(t, Config{ACME: &p.acme})
	p.checkAt(newSite(t, Config{}).tcp.Addr())
	eventually(t, "the failure was logged", func() bool { return strings.Contains(s.log.String(), "check that the name leads to this server") })
}
