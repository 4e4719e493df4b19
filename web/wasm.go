//go:build !js

package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	_ "embed" // for the script that asks a wasm under Node.js
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/spool"
	"github.com/isotick/isotick/web/internal/host"
)

// The wasm's files in a site. The page unpacks the first itself, so its size does
// not depend on what a server compresses. Its name does not end in .gz, which some
// servers would have the browser unpack beforehand.
const wasmFile, supportFile = "game.wasm.gzip", "wasm_exec.js"

const (
	maxWasm   = 256 << 20 // bytes, unpacked
	wasmMagic = "\x00asm"
	gzipMagic = "\x1f\x8b"
)

// A Wasm is this program, built for the browser.
type Wasm struct {
	Packed  []byte // with gzip
	Support []byte // the wasm_exec.js of the Go that built it
	// Compared says that its games are known to be this program's. Otherwise
	// each page has them compared as it starts.
	Compared bool
}

// LoadWasm returns the running program as wasm. It takes the first of: the file,
// unless that is empty; PROGRAM.wasm beside the program; and a build of its
// source. The result is cached, and note hears of whatever takes long.
func LoadWasm(ctx context.Context, games []*isotick.Game, file string, note func(format string, args ...any)) (*Wasm, error) {
	program, beside := ownFiles()
	file = cmp.Or(file, beside)
	cache := cacheOf(program, file)
	wasm, err := cache.load()
	if err == nil {
		return wasm, nil
	}
	if file != "" {
		if wasm, err = ReadWasm(ctx, file); err == nil {
			err = wasm.Compare(ctx, games)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	} else if wasm, err = buildOwn(ctx, games, program, note); err != nil {
		return nil, err
	}
	if err := cache.store(wasm); err != nil {
		note("the wasm is not cached: %v", err)
	}
	return wasm, nil
}

// ownFiles returns the path of the running program, and of the wasm beside it if there is one.
func ownFiles() (program, wasm string) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if beside := strings.TrimSuffix(program, ".exe") + ".wasm"; err == nil && exists(beside) {
		wasm = beside
	}
	return program, wasm
}

// CheckWasm says, without building anything, why [LoadWasm] will find no wasm unless
// it is given a file, and how to get one.
func CheckWasm(ctx context.Context) error {
	program, beside := ownFiles()
	var err error
	if beside == "" {
		_, err = ownSource(ctx, program)
	} else if _, err = supportOf(ctx, beside); err != nil {
		err = fmt.Errorf("%s: %w", beside, err)
	}
	if err != nil {
		if _, uncached := cacheOf(program, beside).load(); uncached == nil {
			return nil
		}
	}
	return err
}

func ownSource(ctx context.Context, program string) (string, error) {
	source, err := findSource(ctx)
	if err != nil {
		return "", fmt.Errorf("the browser needs this program as wasm, but %w.\n"+
			"Where Go and the source are, run \"%s web build site\". Copy the folder here, and give --wasm site/%s",
			err, strings.TrimSuffix(filepath.Base(program), ".exe"), wasmFile)
	}
	return source, nil
}

func buildOwn(ctx context.Context, games []*isotick.Game, program string, note func(format string, args ...any)) (*Wasm, error) {
	source, err := ownSource(ctx, program)
	if err != nil {
		return nil, err
	}
	note("building the wasm from %s; this is needed once", source)
	wasm, err := BuildWasm(ctx, source)
	if err != nil {
		return nil, err
	}
	if err := wasm.Compare(ctx, games); err != nil {
		return nil, fmt.Errorf("%s has changed since this program was built: %w", source, err)
	}
	return wasm, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ReadWasm reads a wasm, which may be gzipped. Its wasm_exec.js is the one
// beside it, or else the Go toolchain's.
func ReadWasm(ctx context.Context, file string) (*Wasm, error) {
	packed, err := readAndPack(file)
	if err != nil {
		return nil, err
	}
	support, err := supportOf(ctx, file)
	if err != nil {
		return nil, err
	}
	return &Wasm{Packed: packed, Support: support}, nil
}

func supportOf(ctx context.Context, file string) ([]byte, error) {
	support, err := os.ReadFile(filepath.Join(filepath.Dir(file), supportFile))
	if err != nil {
		if support, err = toolchainSupport(ctx, ""); err != nil {
			return nil, fmt.Errorf("put beside it the %s of the Go that built it, from $(go env GOROOT)/lib/wasm: %w", supportFile, err)
		}
	}
	return support, nil
}

func readAndPack(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err)
	}
	defer func() { _ = file.Close() }()
	plain, err := spool.ReadAll(file, maxWasm)
	if err == nil && bytes.HasPrefix(plain, []byte(gzipMagic)) {
		plain, err = gunzip(plain)
	}
	switch {
	case errors.Is(err, spool.ErrTooLarge):
		return nil, fmt.Errorf("it has over %d MB", maxWasm>>20)
	case err != nil:
		return nil, err
	case !bytes.HasPrefix(plain, []byte(wasmMagic)):
		return nil, errors.New(`it is no WebAssembly; build one with "GOOS=js GOARCH=wasm go build"`)
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(plain)
	err = cmp.Or(err, packer.Close())
	return packed.Bytes(), err
}

func gunzip(compressed []byte) ([]byte, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	return spool.ReadAll(unpacker, maxWasm)
}

//go:embed ask_wasm.mjs
var askWasm string

const compareTimeout = 2 * time.Minute

// Compare says how the wasm's rules and layout differ from those of some games.
// That takes Node.js. Without it Compared stays false, and pages do the work.
func (w *Wasm) Compare(ctx context.Context, games []*isotick.Game) error {
	question, err := json.Marshal(map[string]any{
		"wasm": w.Packed, "support": string(w.Support),
		"message": map[string]any{"type": "compare", "id": 1, "body": host.Editions(games)},
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, compareTimeout)
	defer cancel()
	node := exec.CommandContext(ctx, "node", "--input-type=module", "--eval", askWasm)
	node.Stdin = bytes.NewReader(question)
	output, _ := node.Output() // any failure leaves no answer
	var answer struct{ Type, Error string }
	_, line, _ := bytes.Cut(output, []byte("\x00")) // what the program prints comes before
	switch _ = json.Unmarshal(line, &answer); {
	case answer.Error != "":
		return errors.New(answer.Error)
	case answer.Type == "reply":
		w.Compared = true
	}
	return nil
}
