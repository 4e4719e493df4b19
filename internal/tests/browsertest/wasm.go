//go:build !js

package browsertest

import (
	"context"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/isotick/isotick/web"
)

var bundled = sync.OnceValues(func() (*web.Wasm, error) {
	_, here, _, _ := runtime.Caller(0)
	return web.BuildWasm(context.Background(), filepath.Join(here, "../../../../cmd/isotick"))
})

// Wasm returns cmd/isotick as wasm, built once for all tests of a package. It
// skips a test that could not open it.
func Wasm(t testing.TB) *web.Wasm {
	t.Helper()
	Need(t)
	wasm, err := bundled()
	if err != nil {
		t.Fatal(err)
	}
	return &web.Wasm{Packed: wasm.Packed, Support: wasm.Support, Compared: true}
}
