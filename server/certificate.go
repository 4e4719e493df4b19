//go:build !js

package server

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"math/big"
	"sync"
	"time"
)

// A term says how often a certificate is replaced, and how long it is valid.
type term struct{ period, life time.Duration }

const day = 24 * time.Hour

var (
	// brief is for QUIC. A browser takes a certificate by its hash only if it has an
	// ECDSA key and is valid for less than two weeks.
	brief = term{6 * day, 13 * day}
	// lasting is for TCP, where a browser asks its user about each new certificate.
	lasting = term{365 * day, 390 * day}
)

// A selfSigner keeps valid certificates for one key. Invite links pin the key,
// so they outlast a renewal.
type selfSigner struct {
	key   *ecdsa.PrivateKey
	pin   string
	mutex sync.Mutex
	certs map[term]*tls.Certificate
}

// newSelfSigner goes on with the key of an earlier run, if it is given one.
func newSelfSigner(secret ...byte) (*selfSigner, error) {
	key, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), secret)
	if err != nil {
		key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	}
	if err != nil {
		return nil, err
	}
	s := &selfSigner{key: key}
	cert, err := s.certificate(brief, time.Now())
	if err == nil {
		s.pin = pinOf(cert.Leaf)
	}
	return s, err
}

func (s *selfSigner) config(t term) *tls.Config {
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return s.certificate(t, time.Now()) }}
}

// certificate gives the same bytes for one key throughout a period, so that a
// browser that has accepted them goes on doing so after a restart.
func (s *selfSigner) certificate(t term, now time.Time) (*tls.Certificate, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	from := now.Truncate(t.period).Add(-day) // for clocks that are behind
	if cert := s.certs[t]; cert != nil && cert.Leaf.NotBefore.Equal(from) {
		return cert, nil
	}
	public, err := s.key.PublicKey.Bytes()
	if err != nil {
		return nil, err
	}
	serial := sha256.Sum256(fmt.Append(public, from.Unix(), t.life))
	template := &x509.Certificate{
		SerialNumber: new(big.Int).SetBytes(serial[:16]),
		Subject:      pkix.Name{CommonName: "Isotick"}, NotBefore: from, NotAfter: from.Add(t.life),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(nil, template, template, s.key.Public(), s.key) // with no randomness, ECDSA follows RFC 6979
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(der)
	if err != nil {
		return nil, err
	}
	if s.certs == nil {
		s.certs = map[term]*tls.Certificate{}
	}
	s.certs[t] = &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: s.key, Leaf: leaf}
	return s.certs[t], nil
}

// secret returns the key's bytes, or nil for a nil signer.
func (s *selfSigner) secret() []byte {
	if s == nil {
		return nil
	}
	secret, _ := s.key.Bytes() // its curve is one that has them
	return secret
}

// hash returns what a browser's WebTransport needs to accept the present
// certificate, or nothing for a nil signer.
func (s *selfSigner) hash() string {
	if s == nil {
		return ""
	}
	cert, err := s.certificate(brief, time.Now())
	if err != nil {
		return ""
	}
	sum := sha256.Sum256(cert.Leaf.Raw)
	return hex.EncodeToString(sum[:])
}

func pinOf(cert *x509.Certificate) string {
	sum := sha256.Sum256(cert.RawSubjectPublicKeyInfo)
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

var errWrongPin = errors.New("the server is not the one that made this link, or has lost its key since; ask for a new link")

// pinned returns a client's settings that trust one key, in place of any authority.
func pinned(pin string) *tls.Config {
	return &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		if len(state.PeerCertificates) == 0 || pinOf(state.PeerCertificates[0]) != pin {
			return errWrongPin
		}
		return nil
	}}
}
