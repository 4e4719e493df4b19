//go:build !js

package server

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
)

// guard keeps tokens off an unencrypted network, and keeps other sites' pages out
// unless they are among the origins.
func (s *Server) guard(next http.Handler) http.Handler {
	machine, _ := os.Hostname()
	names := []string{"localhost", strings.ToLower(s.site.Hostname()), strings.ToLower(machine), strings.ToLower(machine) + ".local"}
	origins := []string{s.URL()}
	for _, origin := range s.config.Origins {
		origins = append(origins, strings.TrimSuffix(origin, "/"))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, origin := w.Header(), r.Header.Get("Origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // a page's address is an invitation
		header.Set("Vary", "Origin")
		listed := slices.ContainsFunc(origins, func(o string) bool { return strings.EqualFold(o, origin) })
		// Monitors use any name that their network has for the server, and get no secret.
		monitor := r.URL.Path == healthPath || r.URL.Path == metricsPath
		switch {
		case !monitor && r.TLS == nil && !knownHost(r.Host, names):
			respond(w, nil, problem{http.StatusForbidden, fmt.Sprintf("this server does not go by the name %.100q; give it that as its public URL", r.Host)})
			return
		case !monitor && s.needsTLS(r):
			s.sendToTLS(w, r)
			return
		case listed:
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Allow-Credentials", "true")
			header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
			header.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
		case origin != "" && !sameHost(origin, r.Host):
			respond(w, nil, problem{http.StatusForbidden, fmt.Sprintf("pages of %.100q may not use this server", origin)})
			return
		}
		if r.Method != http.MethodOptions {
			next.ServeHTTP(w, r)
		}
	})
}

// needsTLS reports whether a request came in clear where it must not.
func (s *Server) needsTLS(r *http.Request) bool {
	switch {
	case r.TLS != nil || s.config.PlainHTTP:
		return false
	case s.signer == nil: // the operator has a certificate for everybody
		return true
	case isLoopback(r.RemoteAddr):
		return false
	}
	return !s.proxied || browserInClear(r)
}

// browserInClear tells a browser that goes round a proxy from the proxy itself, which
// may be at any address and need not add a header. A browser names its page's origin
// when it asks for a token, and sends Sec-Fetch-Mode only to a secure address.
func browserInClear(r *http.Request) bool {
	if strings.HasPrefix(r.Header.Get("X-Forwarded-Proto"), "https") || r.Header.Get("Sec-Fetch-Mode") != "" {
		return false
	}
	return r.Header.Get("Upgrade-Insecure-Requests") != "" || strings.EqualFold(r.Header.Get("Origin"), "http://"+r.Host)
}

// sendToTLS redirects a browser before it has the page. The lobby's routes refuse
// instead, so that a program finds out before it has a token to send.
func (s *Server) sendToTLS(w http.ResponseWriter, r *http.Request) {
	site := s.URL()
	if s.pin != "" || s.site.Scheme != "https" { // the port that it reached speaks TLS too
		asked := url.URL{Host: r.Host}
		site = "https://" + net.JoinHostPort(asked.Hostname(), cmp.Or(asked.Port(), "80"))
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead || strings.HasPrefix(r.URL.Path, "/api/") {
		respond(w, nil, problem{http.StatusForbidden, fmt.Sprintf(
			"this server needs TLS; use %s or the whole invite link, or start the server with --plain-http on a network that you trust", site)})
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, site+r.URL.RequestURI(), http.StatusTemporaryRedirect)
}

// isLoopback takes a host, with or without a port.
func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	ip, _ := netip.ParseAddr(name)
	return ip.IsLoopback() || strings.EqualFold(name, "localhost")
}

// knownHost refuses a name that another site may have pointed at this address.
// Over TLS the certificate does that.
func knownHost(host string, names []string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	_, err := netip.ParseAddr(name)
	return err == nil || slices.Contains(names, name)
}

func sameHost(origin, host string) bool {
	u, err := url.Parse(origin)
	return err == nil && strings.EqualFold(strings.TrimSuffix(u.Host, ":443"), strings.TrimSuffix(host, ":443"))
}
