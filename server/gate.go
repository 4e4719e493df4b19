//go:build !js

package server

import (
	"net/netip"
	"sync"
	"time"

	prometheus "github.com/VictoriaMetrics/metrics"
	"golang.org/x/time/rate"
)

// requestRefill is how long an address's allowance of requests takes to refill.
const requestRefill = 10 * time.Second

// A gate counts connections and requests, in all and by address.
type gate struct {
	limits  Limits
	refused *prometheus.Counter

	mutex    sync.Mutex
	total    int
	visitors map[netip.Prefix]*visitor
	swept    time.Time
}

type visitor struct {
	connections int
	requests    *rate.Limiter
}

// networkOf returns what counts as one address. A household has a whole /64.
func networkOf(remote string) netip.Prefix {
	at, _ := netip.ParseAddrPort(remote)
	ip := at.Addr().Unmap()
	network, _ := ip.Prefix(min(ip.BitLen(), 64))
	return network
}

// visitor forgets those who are gone and owe nothing, and returns one.
func (g *gate) visitor(remote string) *visitor {
	if now := time.Now(); now.Sub(g.swept) > requestRefill {
		g.swept = now
		for network, v := range g.visitors {
			if v.connections == 0 && v.requests.TokensAt(now) >= float64(v.requests.Burst()) {
				delete(g.visitors, network)
			}
		}
	}
	network := networkOf(remote)
	if g.visitors[network] == nil {
		most := g.limits.PerAddress
		g.visitors[network] = &visitor{requests: rate.NewLimiter(rate.Limit(float64(most)/requestRefill.Seconds()), most)}
	}
	return g.visitors[network]
}

// enter counts a connection until leave is called, or returns nil to refuse it.
func (g *gate) enter(remote string) (leave func()) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.total >= g.limits.Connections || g.visitor(remote).connections >= g.limits.PerAddress {
		g.refused.Inc()
		return nil
	}
	v := g.visitor(remote)
	g.total, v.connections = g.total+1, v.connections+1
	return func() {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		g.total, v.connections = g.total-1, v.connections-1
	}
}

// allow reports whether an address may make a request that counts as some.
func (g *gate) allow(remote string, cost int) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.visitor(remote).requests.AllowN(time.Now(), min(cost, g.limits.PerAddress))
}

// open returns how many connections there are.
func (g *gate) open() int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.total
}
