package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/internal/parallel"
)

// replaysIn replaces each folder by the replays in and below it, by name.
func replaysIn(s *Shell, paths []string) (files []string, _ error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		before := len(files)
		// The slash makes the walk follow a link to the folder itself.
		err := filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			if err != nil {
				return inFile(file, outfile.Cause(err))
			}
			if entry.IsDir() || !strings.EqualFold(filepath.Ext(file), ".isr") {
				return nil
			}
			files = append(files, file)
			return s.Reads(file)
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s: there is no .isr file in this folder", path)
		}
	}
	return files, nil
}

// judgeAll returns the verdicts in the order of the files. After an error it
// has those that were reached.
func (v *verify) judgeAll(s *Shell, files []string) (all verdicts, err error) {
	found := make([]fileVerdict, len(files))
	progress, done := s.Progress("replays", int64(len(files))), new(atomic.Int64)
	keep := func(i int, one fileVerdict) {
		found[i] = one
		progress(done.Add(1))
	}
	if v.nats.given() {
		err = v.judgeOnWorkers(s, files, keep)
	} else {
		new(parallel.Group).Run(v.jobs, len(files), func(i int) {
			if one, err := v.judge(s.quiet(), files[i]); !errors.Is(err, errInterrupted) {
				keep(i, fileVerdict{outcomeOf(err), one})
			}
		})
	}
	all.Files = slices.DeleteFunc(found, func(f fileVerdict) bool { return f.verdict == nil })
	if stopped := s.Interrupted(); stopped != nil {
		return all, stopped
	}
	return all, err
}

// verdicts is the report on several files.
type verdicts struct {
	Files []fileVerdict `json:"files"`
}

type fileVerdict struct {
	outcome
	*verdict
}

func (all verdicts) gravest() error {
	order := []Status{OK, Incomplete, ClaimMismatch, Diverged, Failed}
	worst, bad := OK, 0
	for _, file := range all.Files {
		if file.Status != OK {
			worst, bad = order[max(slices.Index(order, worst), slices.Index(order, file.Status))], bad+1
		}
	}
	if worst == OK {
		return nil
	}
	return WithStatus(worst, fmt.Errorf("%d of %d files did not verify", bad, len(all.Files)))
}

func (all verdicts) Print(p *Page) {
	p.Row("FILE", "STATUS", "GAME", "TICKS", "HASH", "CHECKED")
	for _, file := range all.Files {
		if file.result == nil || file.Hash == nil {
			p.Row(file.File, file.Status, "-", "-", "-", "-")
		} else {
			p.Row(file.File, file.Status, file.Game, file.Ticks, file.Hash, file.checked())
		}
	}
	for _, file := range all.Files {
		if file.Draws != nil {
			p.Line("")
			p.Line("%s:", file.File)
			file.Draws.print(p)
		}
	}
}
