//go:build !js

package server

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay/evidence"
)

// A recording is a match's files. One that never starts leaves none.
type recording struct {
	folder, id string
	path       string // of the replay, once there is one
	resumed    bool   // an earlier server may have left the start of the replay
	file       *outfile.File
	err        error
}

func (r *recording) Write(b []byte) (n int, err error) {
	if r.file == nil && r.err == nil {
		out := outfile.Output{Name: filepath.Join(r.folder, r.id+".isr"), Numbered: !r.resumed}
		if r.file, r.err = out.Start(); errors.Is(r.err, outfile.ErrBusy) { // that server is only stuck
			out.Numbered = true
			r.file, r.err = out.Start()
		}
		if r.err == nil {
			r.path = out.Name
		}
	}
	if r.err == nil {
		n, r.err = r.file.Write(b)
	}
	return n, r.err
}

func (r *recording) close() {
	if r.file != nil {
		r.err = cmp.Or(r.err, r.file.Commit())
	}
}

// keepBundle returns where it put a desync's evidence, if it is kept.
func (r *recording) keepBundle(d netplay.Desync) (string, error) {
	if r.folder == "" || d.Bundle == nil {
		return "", nil
	}
	name := fmt.Sprintf("%s-tick-%d-seat-%d%s", r.id, d.Tick, d.Seat, evidence.Extension)
	out := outfile.Output{Name: filepath.Join(r.folder, name), Numbered: true}
	err := out.Save(d.Bundle)
	return out.Name, err
}
