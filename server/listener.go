//go:build !js

package server

import (
	"bufio"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	handshakeTimeout = 10 * time.Second
	tlsFirstByte     = 0x16
	portAttempts     = 8
	acceptPause      = 50 * time.Millisecond
)

// listen opens one port for both TCP and UDP.
func listen(addr string) (tcp net.Listener, udp net.PacketConn, err error) {
	_, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, nil, err
	}
	for range portAttempts { // a port that is free for TCP may be taken for UDP
		if tcp, err = net.Listen("tcp", addr); err != nil {
			return nil, nil, err
		}
		if udp, err = net.ListenPacket("udp", tcp.Addr().String()); err == nil {
			return tcp, udp, nil
		}
		if _ = tcp.Close(); port != "0" {
			break
		}
	}
	return nil, nil, err
}

// reachableAt returns an address that others can dial. For a listener on all
// interfaces that is the machine's first private one.
func reachableAt(listening net.Addr) string {
	at := listening.(*net.TCPAddr).AddrPort()
	ip := at.Addr().Unmap()
	if ip.IsUnspecified() {
		ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		own, _ := net.InterfaceAddrs()
		for _, addr := range own {
			if p, err := netip.ParsePrefix(addr.String()); err == nil && p.Addr().Is4() && p.Addr().IsGlobalUnicast() && !ip.IsPrivate() {
				ip = p.Addr()
			}
		}
	}
	return netip.AddrPortFrom(ip, at.Port()).String()
}

// A doorway hands an HTTP server the connections that the gate admits. It tells
// TLS from plain HTTP by the first byte, so that one port serves both, or sends
// a browser from the one to the other.
type doorway struct {
	net.Listener
	gate     *gate
	tls      *tls.Config
	accepted chan net.Conn
	closed   chan struct{}
}

func (d *doorway) run() {
	defer close(d.closed)
	for {
		conn, err := d.Listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // as when no file descriptor is left
			time.Sleep(acceptPause)
		} else if leave := d.gate.enter(conn.RemoteAddr().String()); leave != nil {
			go d.sort(&countedConn{conn, bufio.NewReaderSize(conn, 16), sync.OnceFunc(leave)})
		} else {
			_ = conn.Close()
		}
	}
}

func (d *doorway) sort(counted *countedConn) {
	_ = counted.SetReadDeadline(time.Now().Add(handshakeTimeout))
	first, err := counted.reader.Peek(1)
	if err != nil {
		_ = counted.Close()
		return
	}
	conn := net.Conn(counted)
	if first[0] == tlsFirstByte {
		conn = tls.Server(conn, d.tls)
	}
	select {
	case d.accepted <- conn:
	case <-d.closed:
		_ = counted.Close()
	}
}

func (d *doorway) Accept() (net.Conn, error) {
	select {
	case conn := <-d.accepted:
		return conn, nil
	case <-d.closed:
		return nil, net.ErrClosed
	}
}

type countedConn struct {
	net.Conn
	reader *bufio.Reader
	leave  func()
}

func (c *countedConn) Read(b []byte) (int, error) { return c.reader.Read(b) }

func (c *countedConn) Close() error {
	c.leave()
	return c.Conn.Close()
}
