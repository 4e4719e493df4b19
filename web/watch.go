//go:build !js

package web

import (
	"context"
	"net"

	"github.com/isotick/isotick/web/internal/live"
	"github.com/isotick/isotick/web/internal/watch"
)

// Watch serves a page that follows the edits to this program's source and assets,
// until the context ends. It runs each build of the program with some arguments, which
// must lead it to [Local.ServeWatched]. Name is as in [Local.Serve], and note tells the
// user of each build.
func Watch(ctx context.Context, listener net.Listener, name string, args []string, note func(format string, args ...any)) error {
	watcher, err := watch.Start(ctx, args, note)
	if err != nil {
		return err
	}
	defer watcher.Close()
	return serveOwn(ctx, listener, name, watcher)
}

// Watched reports whether [Watch] has started this process.
func Watched() bool { return watch.ThisBuild().Number > 0 }

// ServeWatched is [Local.Serve] for a process that [Watch] has started. It returns
// once a newer build has taken over all of its pages.
func (l *Local) ServeWatched(ctx context.Context, name string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // serving may have closed it already
	var files []string
	for _, game := range l.config.Games {
		files = append(files, live.AssetFiles(game, l.config.Options)...)
	}
	if ctx, err = watch.ThisBuild().Greet(ctx, listener.Addr().String(), files); err != nil {
		return err
	}
	return l.Serve(ctx, listener, name)
}
