// Package natstest runs the official NATS server inside a test, on loopback.
package natstest

import (
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// A Server can be stopped and started again at the same address.
type Server struct {
	URL     string
	t       testing.TB
	options server.Options
	running *server.Server
}

// Start starts a server with JetStream, until the test ends. Adjust may change
// its options.
func Start(t testing.TB, adjust ...func(*server.Options)) *Server {
	s := &Server{t: t, options: server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true,
	}}
	for _, f := range adjust {
		f(&s.options)
	}
	t.Cleanup(s.Stop)
	s.Restart()
	s.options.Port, s.URL = s.running.Addr().(*net.TCPAddr).Port, s.running.ClientURL()
	return s
}

// Stop shuts the server down.
func (s *Server) Stop() {
	if s.running != nil {
		s.running.Shutdown()
		s.running.WaitForShutdown()
		s.running = nil
	}
}

// Wipe stops the server and loses all that it stored.
func (s *Server) Wipe() {
	s.Stop()
	s.options.StoreDir = s.t.TempDir()
}

// Restart starts the server, after stopping it if it runs.
func (s *Server) Restart() {
	s.Stop()
	running, err := server.NewServer(s.options.Clone())
	if err != nil {
		s.t.Fatal(err)
	}
	s.running = running
	if running.Start(); !running.ReadyForConnections(time.Minute) {
		s.t.Fatal("the NATS server did not start")
	}
}
