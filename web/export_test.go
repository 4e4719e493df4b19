//go:build !js

package web

import "github.com/isotick/isotick/web/internal/host"

// AddFeature lets a test add messages to each host.
func (l *Local) AddFeature(feature func(*host.Host)) {
	l.config.Features = append(l.config.Features, feature)
}
