//go:build !js

package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/isotick/isotick/internal/autosync"
	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/outfile"
)

const (
	// liveFolder is within the folder of replays. It holds seeds, hosts' tokens and the
	// server's key, so only its owner may read it.
	liveFolder       = ".live"
	journalExtension = ".isj"
	keyFile          = "key"
	recordChunk      = 'R'
)

var journalFormat = chunk.Format{Name: "a match's journal", Magic: "ISOJ", Version: 1, Limits: map[byte]int{recordChunk: 1 << 30}}

// A folderStore keeps the journals of the server on one port as files. A record is safe
// from a killed process when Append returns, and from a power cut a second later.
type folderStore struct {
	path    string
	prepare func() error // makes the folder when it is first needed
}

func livePath(folder, port string) string { return filepath.Join(folder, liveFolder, port) }

// newFolderStore also keeps the key that links pin, if there is one.
func newFolderStore(path string, key []byte) *folderStore {
	return &folderStore{path, sync.OnceValue(func() error {
		err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Dir(path)), 0o777), os.MkdirAll(path, 0o700))
		if err != nil || key == nil {
			return err
		}
		return outfile.Save(filepath.Join(path, keyFile), key)
	})}
}

// removeIfUnused deletes the key and the folders, unless there are journals.
func (f *folderStore) removeIfUnused() {
	if entries, _ := os.ReadDir(f.path); len(entries) <= 1 { // whatever stays does no harm
		_, _, _ = os.Remove(filepath.Join(f.path, keyFile)), os.Remove(f.path), os.Remove(filepath.Dir(f.path))
	}
}

func (*folderStore) Heartbeat() time.Duration { return 0 }

func (f *folderStore) Create(id string) Journal {
	return &fileJournal{store: f, path: filepath.Join(f.path, id+journalExtension)}
}

func (f *folderStore) Claim(_ context.Context, wanted func(string) bool, take func(string, Journal, [][]byte)) (err error) {
	entries, _ := os.ReadDir(f.path) // without the folder there are none
	for _, entry := range entries {
		id, isJournal := strings.CutSuffix(entry.Name(), journalExtension)
		if !isJournal || !idPattern.MatchString(id) || !wanted(id) {
			continue
		}
		j := &fileJournal{store: f, path: filepath.Join(f.path, entry.Name())}
		if records, failed := j.load(); failed == nil {
			take(id, j, records)
		} else if _ = j.Release(); !errors.Is(failed, outfile.ErrBusy) {
			err = errors.Join(err, fmt.Errorf("%s: %w", j.path, failed))
		}
	}
	return err
}

type fileJournal struct {
	store  *folderStore
	path   string
	file   *os.File // nil before the first record
	synced *autosync.Writer
	chunks *chunk.Writer
}

func (j *fileJournal) open(flag int) (err error) {
	if j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_APPEND|flag, 0o600); err != nil {
		return err
	}
	j.synced = autosync.NewWriter(j.file)
	return outfile.Lock(j.file)
}

// load reads the records, and cuts off a last one that was not written whole.
func (j *fileJournal) load() (records [][]byte, err error) {
	if err := j.open(0); err != nil {
		return nil, err
	}
	reader, err := journalFormat.NewReader(j.file)
	if err != nil {
		return nil, err
	}
	for {
		c, err := reader.Next()
		if errors.Is(err, chunk.ErrCut) {
			j.chunks = journalFormat.Continue(j.synced, c.Offset)
			return records, os.Truncate(j.path, c.Offset)
		}
		if err != nil {
			return nil, err
		}
		records = append(records, slices.Clone(c.Payload))
	}
}

func (j *fileJournal) Append(_ context.Context, record []byte) error {
	if j.chunks == nil {
		if err := j.store.prepare(); err != nil {
			return err
		}
		if err := j.open(os.O_CREATE | os.O_EXCL); err != nil {
			return err
		}
		j.chunks = journalFormat.NewWriter(j.synced)
	}
	return j.chunks.Write(recordChunk, record)
}

func (j *fileJournal) Release() error {
	if j.file == nil {
		return nil
	}
	return errors.Join(j.synced.Wait(), j.file.Close())
}

func (j *fileJournal) Remove() error {
	if j.file == nil {
		return nil
	}
	_ = j.Release() // its bytes are not wanted
	return os.Remove(j.path)
}

// checkQuota refuses a new match while the folder is full.
func (s *Server) checkQuota() error {
	var used int64
	if s.config.Folder != "" {
		_ = fs.WalkDir(os.DirFS(s.config.Folder), ".", func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				if info, err := entry.Info(); err == nil { // or it has just been removed
					used += info.Size()
				}
			}
			return nil
		})
	}
	if quota := s.config.Limits.Disk; used >= quota {
		s.config.Log.Error("the folder of replays is full; move some away, or raise its limit", "folder", s.config.Folder, "bytes", used)
		return problem{http.StatusServiceUnavailable, fmt.Sprintf("the server's replays take %d MiB, and its limit is %d MiB; its operator must make room", used>>20, quota>>20)}
	}
	return nil
}

// storedKey returns the key that an earlier server on the same port has left, or nil.
func (s *Server) storedKey() []byte {
	_, port, err := net.SplitHostPort(s.config.Addr)
	if err != nil || s.config.Folder == "" {
		return nil
	}
	number, _ := net.LookupPort("tcp", port) // listening says what is wrong with it
	key, _ := os.ReadFile(filepath.Join(livePath(s.config.Folder, strconv.Itoa(number)), keyFile))
	return key
}
