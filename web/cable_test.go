//go:build !js

package web_test

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// A cable passes connections on to an address, and can be cut.
type cable struct {
	net.Listener
	cuts      chan context.CancelFunc
	unplugged atomic.Bool  // new connections fail
	stalled   sync.RWMutex // while it is locked, nothing reaches the near end
}

func newCable(t *testing.T, to string) *cable {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	c := &cable{Listener: listener, cuts: make(chan context.CancelFunc, 10_000)}
	t.Cleanup(func() { must(t, c.Close()) })
	go func() {
		for near, err := c.Accept(); err == nil; near, err = c.Accept() {
			far, err := net.Dial("tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			ctx, cut := context.WithCancel(t.Context())
			context.AfterFunc(ctx, func() { _, _ = near.Close(), far.Close() })
			if c.cuts <- cut; c.unplugged.Load() {
				cut()
				continue
			}
			go func() { _, _ = io.Copy(far, near); cut() }()
			go func() { _, _ = io.Copy(stalling{near, &c.stalled}, far); cut() }()
		}
	}()
	return c
}

type stalling struct {
	io.Writer
	lock *sync.RWMutex
}

func (s stalling) Write(b []byte) (int, error) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.Writer.Write(b)
}

func (c *cable) cut() {
	for range len(c.cuts) {
		(<-c.cuts)()
	}
}

// unplug cuts it until the function that it returns is called.
func (c *cable) unplug() (plugIn func()) {
	c.unplugged.Store(true)
	c.cut()
	return func() { c.unplugged.Store(false) }
}
