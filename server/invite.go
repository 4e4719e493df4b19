//go:build !js

package server

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

const invitePath = "/m/"

// An invite is a match's link, as in https://192.168.1.5:7420/m/ID#pin=PIN. A
// browser opens it as it is. With a pin, Dial speaks TLS to the same port.
type invite struct {
	site url.URL // only scheme and host
	id   string
	pin  string // empty if an authority vouches for the server
}

func (i invite) String() string {
	link := i.site.String() + invitePath + i.id
	if i.pin != "" {
		link += "#pin=" + i.pin
	}
	return link
}

var idPattern = regexp.MustCompile(`^[a-z2-7]{16}$`)

// newID has 80 random bits, since knowing an ID is all that it takes to enter.
func newID() string { return strings.ToLower(rand.Text()[:16]) }

func parseInvite(link string) (invite, error) {
	u, err := url.Parse(strings.TrimSpace(link))
	if err != nil {
		u = &url.URL{}
	}
	id, isInvite := strings.CutPrefix(strings.TrimSuffix(u.Path, "/"), invitePath)
	if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || !isInvite || !idPattern.MatchString(id) {
		return invite{}, fmt.Errorf("%.200q is not an invite link, which looks like https://HOST:PORT/m/ID#pin=PIN", link)
	}
	fragment, _ := url.ParseQuery(u.Fragment) // a page may keep more there
	pin := fragment.Get("pin")
	if sum, err := base64.RawURLEncoding.DecodeString(pin); u.Fragment != "" && !strings.Contains(u.Fragment, "=") ||
		fragment.Has("pin") && (err != nil || len(sum) != sha256.Size) {
		return invite{}, fmt.Errorf("the pin at the end of %.200q is cut short or damaged; copy the whole link", link)
	}
	return invite{url.URL{Scheme: u.Scheme, Host: u.Host}, id, pin}, nil
}

func (i invite) encrypted() bool { return i.pin != "" || i.site.Scheme == "https" }

// route returns the URL of one of the match's routes.
func (i invite) route(path string) string {
	site := i.site
	if i.encrypted() {
		site.Scheme = "https"
	}
	if site.Port() == "" {
		site.Host += map[string]string{"http": ":80", "https": ":443"}[i.site.Scheme]
	}
	return site.String() + matchesPath + "/" + i.id + path
}
