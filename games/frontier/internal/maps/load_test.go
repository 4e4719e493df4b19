package maps

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/internal/tests/refdata"
)

const plainInfo = `{"name": "Isle"}`

// loadFiles loads a folder "isle" that holds these two files.
func loadFiles(image []byte, info string) (*terrain.Map, error) {
	return folder{fstest.MapFS{imageFile: {Data: image}, infoFile: {Data: []byte(info)}}, "isle"}.load()
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestPublishedMaps(t *testing.T) {
	type figures struct {
		Width, Height, Nations int
		LandTiles              int    `json:"land_tiles"`
		Digest                 string `json:"terrain_sha256"`
	}
	var published map[string]figures
	data, err := os.ReadFile(refdata.Path(t, "maps/expected.json"))
	if err == nil {
		err = json.Unmarshal(data, &published)
	}
	if err != nil || len(published) == 0 {
		t.Fatal("no published figures:", err)
	}
	for name, want := range published {
		if testing.Short() && want.Width > 512 {
			continue
		}
		m, err := Load(refdata.Path(t, "maps/"+name))
		if err != nil {
			t.Fatal(err)
		}
		got := figures{m.Width, m.Height, len(m.Nations), m.LandTiles(), ""}
		if want.Digest != "" {
			got.Digest = fmt.Sprintf("%x", sha256.Sum256(m.Tiles))
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
		if decoded, err := terrain.Decode(m.Encode()); err != nil || !bytes.Equal(decoded.Tiles, m.Tiles) {
			t.Errorf("%s does not survive encoding: %v", name, err)
		}
	}
}

func TestPaths(t *testing.T) {
	image := isle().encode()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{
		"all/isle/image.png": {Data: image}, "all/isle/info.json": {Data: []byte(plainInfo)},
		"caps [1]/Image.PNG": {Data: image}, "caps [1]/INFO.json": {Data: []byte(plainInfo)},
		"blind/info.json": {}, "mute/image.png": {Data: image}, "odd/image.png/x": {}, "isle.zip": {},
	}); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"all/isle", "./all/isle/", "caps [1]"} {
		if m, builtIn, err := Resolve(path, 0); err != nil || builtIn || m.Name != "Isle" {
			t.Errorf("%s: built in %v, error %v", path, builtIn, err)
		}
	}
	for path, want := range map[string]string{
		"all/isle/image.png": "give its folder, all/isle",
		"all/isle/info.json": "give its folder, all/isle",
		"all":                "all: the folder has no image.png; did you mean all/isle?",
		"blind":              "blind: the folder has no image.png",
		"mute":               "mute: the folder has no info.json",
		"odd":                "odd/image.png: not an ordinary file",
		"isle.zip":           "isle.zip: not a folder",
		"all/ilse":           `did you mean "all/isle"?`,
		"Earth":              `did you mean "earth"?`,
		"Randm":              `did you mean "random"?`,
		"atlantis":           "built in (earth, random); a map is a folder with",
		"":                   `map "" is neither`,
	} {
		_, _, err := Resolve(path, 0)
		wantError(t, err, want)
	}
	_, err := Load("nowhere")
	wantError(t, err, "nowhere: no such folder")
}
