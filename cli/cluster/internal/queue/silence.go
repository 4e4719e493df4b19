package queue

import (
	"errors"
	"math"
	"net"
	"os"
	"time"

	"github.com/nats-io/nats.go"
)

// shortestSilence keeps a very short lease from taking a busy server for a dead one.
const shortestSilence = time.Second

// noticeSilence has a connection end once nothing has come for two thirds of a lease.
// Pings only make sure that something does come. Counting those that are unanswered
// would also end a slow connection, where they wait behind a file.
func noticeSilence(lease time.Duration) []nats.Option {
	patience := max(lease*2/3, shortestSilence)
	return []nats.Option{nats.SetCustomDialer(watchfulDialer(patience)), nats.PingInterval(patience / 4), nats.MaxPingsOutstanding(math.MaxInt32)}
}

type watchfulDialer time.Duration

func (d watchfulDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, nats.DefaultTimeout)
	if err != nil {
		return nil, err
	}
	return watchedConn{conn, time.Duration(d)}, nil
}

type watchedConn struct {
	net.Conn
	patience time.Duration
}

func (c watchedConn) Read(b []byte) (int, error) {
	_ = c.SetReadDeadline(time.Now().Add(c.patience)) // if it is closed, reading says so
	n, err := c.Conn.Read(b)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		_ = c.Close() // a write that is stuck would hold up the reconnection
	}
	return n, err
}
