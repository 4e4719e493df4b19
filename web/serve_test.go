//go:build !js

package web_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/web"
)

func TestTheServerAnswersOnlyItsOwnPage(t *testing.T) {
	site := web.Site{Games: []*isotick.Game{plainGame()}, Wasm: &web.Wasm{Packed: []byte("packed"), Compared: true}}
	address := browsertest.Serve(t, site)
	for _, c := range []struct {
		path, header, value string
		status              int
		body                string
	}{
		{"", "Origin", strings.TrimSuffix(address, "/"), 200, "<!doctype"},
		{"", "Host", "localhost:80", 200, "<!doctype"},
		{"", "Host", "other.example", 403, "own address"},
		{"site.json", "Origin", "http://other.example", 403, "own page"},
		{"host", "Origin", "http://127.0.0.1:1", 403, "own page"},
		{"host", "Origin", "null", 403, "own page"},
		{"site.go", "Accept", "*/*", 404, ""},
		{"game.wasm.gzip", "Accept", "*/*", 200, "packed"},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address+c.path, nil)
		must(t, err)
		if request.Header.Set(c.header, c.value); c.header == "Host" {
			request.Host = c.value
		}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		body, _ := io.ReadAll(response.Body)
		must(t, response.Body.Close())
		if response.StatusCode != c.status || !strings.Contains(string(body), c.body) {
			t.Errorf("/%s with %s: %s gave %d %.40q", c.path, c.header, c.value, response.StatusCode, body)
		}
	}
}

func TestWritingASiteSparesOtherFiles(t *testing.T) {
	folder := t.TempDir()
	must(t, web.Files{"site.json": nil, "games/old.js": nil}.Write(folder, false))
	must(t, os.WriteFile(filepath.Join(folder, "CNAME"), nil, 0o666))
	must(t, web.Files{"site.json": nil}.Write(folder, false))
	for name, want := range map[string]bool{"CNAME": true, "site.json": true, "games/old.js": false} {
		if _, err := os.Stat(filepath.Join(folder, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
	grown := web.Files{"site.json": nil, "CNAME": []byte("ours")}
	if err := grown.Write(folder, false); err == nil {
		t.Error("the user's file was replaced without force")
	}
	must(t, grown.Write(folder, true))
	must(t, os.Remove(filepath.Join(folder, "files.json")))
	if err := (web.Files{}).Write(folder, false); err == nil {
		t.Error("a site was written among other files")
	}
}

func TestNoModuleSetsHTML(t *testing.T) {
	files, err := web.Site{Games: bundled, Wasm: &web.Wasm{Compared: true}}.Static()
	must(t, err)
	for name, data := range files {
		for _, word := range []string{"innerHTML", "outerHTML", "insertAdjacentHTML", "document.write"} {
			if strings.Contains(string(data), word) {
				t.Errorf("%s uses %s, which would let a name be markup", name, word)
			}
		}
	}
	if files["games/frontier/page.js"] == nil {
		t.Error("the games' modules were not looked at")
	}
}
