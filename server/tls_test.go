//go:build !js && !wasip1

package server

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// from hands the server's routes a request as if it came from an address. Headers are pairs.
func (s site) from(remote, method, url, body string, headers ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequestWithContext(s.t.Context(), method, url, strings.NewReader(body)), httptest.NewRecorder()
	request.RemoteAddr = remote
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	s.http.Handler.ServeHTTP(answer, request)
	return answer
}

func TestTokensCrossANetworkOnlyInTLS(t *testing.T) {
	const far, direct, public = "192.0.2.7:5000", "192.0.2.1:7420", "https://play.example.com"
	page := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	plainBrowser := []string{"Upgrade-Insecure-Requests", "1", "Origin", "http://" + direct}
	secureBrowser := []string{"Upgrade-Insecure-Requests", "1", "Origin", public, "Sec-Fetch-Mode", "navigate"}
	own := must(must(newSelfSigner()).certificate(lasting, time.Now()))
	for name, c := range map[string]struct {
		config       Config
		remote, site string
		headers      []string
		sentTo       string // empty if it is let in
	}{
		"loopback":              {Config{}, "127.0.0.1:5000", "http://localhost:7420", nil, ""},
		"loopback by IPv6":      {Config{}, "[::1]:5000", "http://[::1]:7420", nil, ""},
		"loopback, mapped":      {Config{}, "[::ffff:127.0.0.1]:5000", "http://localhost:7420", nil, ""},
		"beyond":                {Config{}, far, "http://" + direct, nil, "https://" + direct},
		"beyond by IPv6":        {Config{}, "[2001:db8::7]:5000", "http://[2001:db8::1]:7420", nil, "https://[2001:db8::1]:7420"},
		"beyond, on port 80":    {Config{}, far, "http://192.0.2.1", nil, "https://192.0.2.1:80"},
		"beyond, as localhost":  {Config{}, far, "http://localhost:7420", nil, "https://localhost:7420"},
		"beyond, with TLS":      {Config{}, far, "https://" + direct, nil, ""},
		"an unannounced proxy":  {Config{}, far, "http://" + direct, []string{"X-Forwarded-Proto", "https"}, "https://" + direct},
		"a trusted network":     {Config{PlainHTTP: true}, far, "http://" + direct, plainBrowser, ""},
		"a bare proxy":          {Config{PublicURL: public}, far, "http://" + direct, secureBrowser, ""},
		"a program via a proxy": {Config{PublicURL: public}, far, "http://play.example.com", nil, ""},
		"an older browser":      {Config{PublicURL: public}, far, "http://play.example.com", append(secureBrowser[:4:4], "X-Forwarded-Proto", "https"), ""},
		"round the proxy":       {Config{PublicURL: public}, far, "http://" + direct, plainBrowser, public},
		"a real certificate":    {Config{PublicURL: public, Certificate: own}, far, "http://" + direct, nil, public},
	} {
		c.config.Page = page
		s := newSite(t, c.config)
		m := s.open("1", MatchConfig{})
		opened := s.from(c.remote, "GET", c.site+"/m/"+m.id, "", c.headers...)
		seated := s.from(c.remote, "POST", c.site+m.path()+"/seats", "", c.headers...)
		if c.sentTo == "" {
			if opened.Code != 200 || seated.Code != 200 {
				t.Errorf("%s: the page gave %d, and a seat %d: %s", name, opened.Code, seated.Code, seated.Body)
			}
			continue
		}
		if to := opened.Header().Get("Location"); opened.Code != 307 || to != c.sentTo+"/m/"+m.id {
			t.Errorf("%s: the page gave %d to %q", name, opened.Code, to)
		}
		linked := s.from(c.remote, "GET", c.site+m.path()+linkPath, "", c.headers...)
		if seated.Code != 403 || linked.Code != 403 || !strings.Contains(seated.Body.String(), c.sentTo) || !m.Info().Seats[0].Free {
			t.Errorf("%s: a link gave %d, and a seat %d: %s", name, linked.Code, seated.Code, seated.Body)
		}
	}
}

func TestMonitorsMayUseAnyNameWithoutTLS(t *testing.T) {
	s := newSite(t, Config{})
	for path, status := range map[string]int{"/healthz": 200, "/metrics": 200, "/api/matches": 403} {
		s.expect(status, "GET "+path, "", "", "Host", "isotick:7420")
		if got := s.from("192.0.2.7:5000", "GET", "http://isotick:7420"+path, "").Code; got != status {
			t.Errorf("%s from another machine gave %d", path, got)
		}
	}
}

func TestLinksBeyondLoopbackUseTLS(t *testing.T) {
	signer := must(newSelfSigner())
	for _, c := range []struct {
		config      Config
		addr, start string
		pinned      bool
	}{
		{Config{}, "127.0.0.1:7420", "http://127.0.0.1:7420", true},
		{Config{}, "192.0.2.1:7420", "https://192.0.2.1:7420", true},
		{Config{PlainHTTP: true}, "192.0.2.1:7420", "http://192.0.2.1:7420", true},
		{Config{PublicURL: "http://den.example"}, "192.0.2.1:80", "https://den.example:80", true},
		{Config{PublicURL: "https://den.example"}, "192.0.2.1:7420", "https://den.example", false},
	} {
		s := &Server{config: c.config, signer: signer}
		if err := s.chooseSite(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(c.addr))); err != nil || s.URL() != c.start || (s.pin != "") != c.pinned {
			t.Errorf("at %s with %+v the links have %s and the pin %q: %v", c.addr, c.config, s.URL(), s.pin, err)
		}
	}
	m := newSite(t, Config{}).open("2", MatchConfig{})
	for _, transport := range transports {
		join(t, strings.Replace(m.Link(), "http:", "https:", 1), DialConfig{Transport: transport})
	}
	await(t, m, func(i MatchInfo) bool { return i.Seats[0].Connected && i.Seats[1].Connected })
}

func TestRenewedCertificateSuitsBrowsersAndKeepsThePin(t *testing.T) {
	s, seen := must(newSelfSigner()), map[term]map[string]bool{brief: {}, lasting: {}}
	for days := range 400 {
		now := time.Now().Add(time.Duration(days) * day)
		for term, longest := range map[term]time.Duration{brief: 14 * day, lasting: 398 * day} {
			leaf := must(s.certificate(term, now)).Leaf
			if pinOf(leaf) != s.pin || leaf.NotAfter.Sub(leaf.NotBefore) >= longest || now.Sub(leaf.NotBefore) < day || leaf.NotAfter.Sub(now) < day {
				t.Fatalf("on day %d it is valid from %v to %v", days, leaf.NotBefore, leaf.NotAfter)
			}
			seen[term][leaf.SerialNumber.String()] = true
		}
	}
	if n := len(seen[lasting]); n < 2 || n > 3 || len(seen[brief]) < 60 {
		t.Errorf("there were %d lasting certificates and %d brief ones", n, len(seen[brief]))
	}
	now, restarted := time.Now(), &selfSigner{key: s.key}
	if !must(restarted.certificate(lasting, now)).Leaf.Equal(must(s.certificate(lasting, now)).Leaf) {
		t.Error("the same key has another certificate after a restart")
	}
}

// shown returns the certificate that a server shows over TCP.
func (s site) shown(config *tls.Config) (*x509.Certificate, error) {
	conn, err := (&tls.Dialer{Config: config}).DialContext(s.t.Context(), "tcp", s.tcp.Addr().String())
	if err != nil {
		return nil, err
	}
	return conn.(*tls.Conn).ConnectionState().PeerCertificates[0], conn.Close()
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

func TestRenewedFilesArePickedUp(t *testing.T) {
	slow(t)
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	write := func(name, kind string, der []byte) {
		if err := os.WriteFile(name, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	old, renewed := must(newSelfSigner()), must(newSelfSigner())
	write(certFile, "CERTIFICATE", old.certs[brief].Leaf.Raw)
	write(keyFile, "EC PRIVATE KEY", must(x509.MarshalECPrivateKey(old.key)))
	s := newSite(t, Config{CertFile: certFile, KeyFile: keyFile})

	write(certFile, "CERTIFICATE", renewed.certs[brief].Leaf.Raw)
	eventually(t, "half a renewal was logged", func() bool {
		must(s.shown(pinned(old.pin)))
		return strings.Contains(s.log.String(), "previous certificate stays")
	})
	write(keyFile, "EC PRIVATE KEY", must(x509.MarshalECPrivateKey(renewed.key)))
	eventually(t, "the new certificate was shown", func() bool {
		leaf, err := s.shown(pinned(renewed.pin))
		return err == nil && bytes.Equal(leaf.Raw, renewed.certs[brief].Leaf.Raw)
	})
	join(t, s.open("1", MatchConfig{}).Link(), DialConfig{TLS: pinned(renewed.pin), Transport: WebTransport})
}
