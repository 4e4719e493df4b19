//go:build !js

package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

const (
	maxHeaderBytes = 16 << 10
	requestTimeout = time.Minute // beyond the longest wait for a change
	// noticeTime is how long a stopping server still answers, for pages that are between two requests.
	noticeTime = 3 * time.Second
	// lastWordsTime is how long answers have to get out when the server stops.
	lastWordsTime = 500 * time.Millisecond
	// A link has one request, one stream, and HTTP/3's own three.
	maxQUICStreams = 8
	quicWindow     = 1 << 20
)

// A Server hosts matches. It is safe for concurrent use.
type Server struct {
	config  Config
	site    url.URL
	signer  *selfSigner // nil with the operator's certificate
	pin     string      // empty unless links pin the signer's key
	proxied bool        // a proxy in front ends TLS
	gate    *gate
	metrics *metrics

	tcp          net.Listener
	udp          net.PacketConn
	http         *http.Server
	quic         *quic.Transport
	webTransport *webtransport.Server

	budget       *budget
	store        Store        // nil if matches are not kept
	folder       *folderStore // nil without a folder
	unfit        sync.Map     // the IDs of matches that could not be resumed here
	stopClaiming func()

	settingUp sync.Mutex     // one game is set up at a time
	running   sync.WaitGroup // the matches' goroutines, and their links'

	mutex    sync.Mutex
	matches  map[string]*Match
	stopping bool
}

// Listen starts a server. It serves until [Server.Shutdown].
func Listen(config Config) (_ *Server, err error) {
	if err := config.settle(); err != nil {
		return nil, err
	}
	s := &Server{config: config, metrics: newMetrics(), matches: map[string]*Match{}}
	s.budget = &budget{limit: config.Limits.Memory, taken: map[*Match]int64{}}
	s.gate = &gate{limits: config.Limits, refused: s.metrics.refused, visitors: map[netip.Prefix]*visitor{}}
	secure, err := s.chooseIdentity()
	if err != nil {
		return nil, err
	}
	if s.tcp, s.udp, err = listen(config.Addr); err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", config.Addr, err)
	}
	if err := s.chooseSite(s.tcp.Addr()); err != nil {
		return nil, errors.Join(err, s.tcp.Close(), s.udp.Close())
	}
	routes := s.routes()
	if err := s.serveQUIC(routes, secure.quic); err != nil {
		return nil, errors.Join(err, s.tcp.Close(), s.udp.Close())
	}
	s.openStore()
	s.serveTCP(routes, secure.tcp)
	if secure.begin != nil {
		go secure.begin()
	}
	config.Log.Info("listening", "addr", s.tcp.Addr().String(), "url", s.URL())
	return s, nil
}

func (s *Server) serveTCP(routes http.Handler, secure *tls.Config) {
	s.http = &http.Server{
		Handler: routes, MaxHeaderBytes: maxHeaderBytes, ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelDebug),
		ReadHeaderTimeout: handshakeTimeout, ReadTimeout: requestTimeout, IdleTimeout: requestTimeout,
	}
	door := &doorway{s.tcp, s.gate, secure, make(chan net.Conn), make(chan struct{})}
	go door.run()
	go func() { _ = s.http.Serve(door) }() // until the doorway closes
}

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, EnableStreamResetPartialDelivery: true, RequireStreamCreditRelease: true,
		MaxIncomingStreams: maxQUICStreams, MaxIncomingUniStreams: maxQUICStreams,
		MaxStreamReceiveWindow: quicWindow, MaxConnectionReceiveWindow: quicWindow,
	}
}

func (s *Server) serveQUIC(routes http.Handler, secure *tls.Config) error {
	s.webTransport = &webtransport.Server{
		H3:          &http3.Server{Handler: routes, MaxHeaderBytes: maxHeaderBytes, IdleTimeout: requestTimeout},
		CheckOrigin: func(*http.Request) bool { return true }, // the routes have
	}
	s.quic = &quic.Transport{
		Conn: s.udp,
		// Anybody can send from a false address, and so hold a place for a while.
		VerifySourceAddress: func(net.Addr) bool { return s.gate.open() > s.config.Limits.Connections/2 },
		ConnContext: func(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
			leave := s.gate.enter(client.RemoteAddr.String())
			if leave == nil {
				return nil, errors.New("too many connections")
			}
			context.AfterFunc(ctx, leave)
			return ctx, nil
		},
	}
	listener, err := s.quic.Listen(http3.ConfigureTLSConfig(secure), quicConfig())
	if err != nil {
		return err
	}
	go func() {
		for {
			conn, err := listener.Accept(context.Background())
			if err != nil {
				return
			}
			go func() { _ = s.webTransport.ServeQUICConn(conn) }() // its links tell of their own ends
		}
	}()
	return nil
}

// URL returns where the lobby is.
func (s *Server) URL() string { return s.site.String() }

// Shutdown ends every match, finishes its replay and stops listening. Clients
// have until the context ends to report their last hashes. With a [Failover] it ends no
// match, and leaves them all to the other servers.
func (s *Server) Shutdown(ctx context.Context) error {
	s.stopClaiming()
	s.mutex.Lock()
	s.stopping = true
	s.mutex.Unlock()

	matches := s.allMatches()
	var noticeEnds time.Time
	for _, m := range matches {
		if s.config.Failover != nil {
			m.abandon()
		} else if m.announceStop() {
			noticeEnds = time.Now().Add(noticeTime)
		}
		m.endBy("shutdown")
	}
	var errs []error
	for _, m := range matches {
		select {
		case <-m.done:
		case <-ctx.Done():
			m.close()
			<-m.done
		}
		errs = append(errs, m.recording.err)
	}
	if s.running.Wait(); s.folder != nil && strings.HasSuffix(s.config.Addr, ":0") { // no later server gets this port
		s.folder.removeIfUnused()
	}
	select {
	case <-time.After(time.Until(noticeEnds)):
	case <-ctx.Done():
	}
	lastWords, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWordsTime)
	defer cancel()
	_ = s.http.Shutdown(lastWords) // any that are left are cut off
	errs = append(errs, s.http.Close(), s.webTransport.Close(), s.quic.Close())
	_, _ = s.tcp.Close(), s.udp.Close() // if those have not
	s.config.Log.Info("stopped")
	return errors.Join(errs...)
}

func (s *Server) allMatches() []*Match {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.SortedFunc(maps.Values(s.matches), func(a, b *Match) int { return a.created.Compare(b.created) })
}
