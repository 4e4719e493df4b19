//go:build !js

package server

import (
	"net/http"

	prometheus "github.com/VictoriaMetrics/metrics"

	"github.com/isotick/isotick/netplay"
)

type metrics struct {
	all *prometheus.Set

	matches                 *prometheus.Gauge
	received, sent, refused *prometheus.Counter
	ticks, filled           *prometheus.Counter
	desyncs, repairs        *prometheus.Counter
	lateness                *prometheus.PrometheusHistogram
}

func newMetrics() *metrics {
	prometheus.ExposeMetadata(true) // the type of each metric
	all := prometheus.NewSet()
	all.RegisterMetricsWriter(prometheus.WriteProcessMetrics)
	all.RegisterMetricsWriter(prometheus.WriteFDMetrics)
	return &metrics{
		all:      all,
		matches:  all.NewGauge("isotick_matches", nil),
		received: all.NewCounter("isotick_received_bytes_total"),
		sent:     all.NewCounter("isotick_sent_bytes_total"),
		refused:  all.NewCounter("isotick_connections_refused_total"),
		ticks:    all.NewCounter("isotick_ticks_total"),
		filled:   all.NewCounter("isotick_filled_inputs_total"),
		desyncs:  all.NewCounter("isotick_desyncs_total"),
		repairs:  all.NewCounter("isotick_repairs_total"),
		lateness: all.NewPrometheusHistogramExt("isotick_relay_lateness_seconds", prometheus.ExponentialBuckets(0.000625, 2, 10)),
	}
}

func (m *metrics) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.all.WritePrometheus(w)
}

// links is the number of players and spectators who are connected over a transport.
func (m *metrics) links(over Transport) *prometheus.Gauge {
	return m.all.GetOrCreateGauge(`isotick_links{transport="`+string(over)+`"}`, nil)
}

// ends counts the links that have ended for a reason.
func (m *metrics) ends(why string) *prometheus.Counter {
	return m.all.GetOrCreateCounter(`isotick_links_ended_total{why="` + why + `"}`)
}

// count adds what a relay has done between two looks at it.
func (m *metrics) count(before, now netplay.RelayStatus) {
	m.ticks.AddInt64(int64(max(now.Tick-before.Tick, 0)))
	m.filled.AddInt64(now.Filled - before.Filled)
	m.desyncs.Add(now.Desyncs - before.Desyncs)
	m.repairs.Add(now.Repairs - before.Repairs)
}
