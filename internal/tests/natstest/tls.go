package natstest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// MutualTLS makes one certificate that serves as the authority, the server's
// and the client's. It returns its files, and what makes a server demand it.
func MutualTLS(t testing.TB) (cert, key string, adjust func(*server.Options)) {
	public, private, _ := ed25519.GenerateKey(nil) // the system's source does not fail
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
	}
	certBytes, errCert := x509.CreateCertificate(rand.Reader, template, template, public, private)
	keyBytes, errKey := x509.MarshalPKCS8PrivateKey(private)
	cert, key = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	err := errors.Join(errCert, errKey,
		os.WriteFile(cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certBytes}), 0o600),
		os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes}), 0o600))
	config, errConfig := server.GenTLSConfig(&server.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true})
	if err := errors.Join(err, errConfig); err != nil {
		t.Fatal(err)
	}
	return cert, key, func(o *server.Options) { o.TLSConfig, o.TLSTimeout = config, 30 }
}
