package isotick_test

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/table"
)

type price struct {
	Name string
	Cost int32
}

// shop is a build of a game whose built-in table has some text.
func shop(text string, read func(fs.FS, string) ([]byte, error)) *isotick.Game {
	option := sim.TextOption("prices", "data/prices.csv", "")
	return &isotick.Game{
		Rules:  &sim.Rules{Name: "shop", Options: []sim.AnyOption{option}, Setup: func(*sim.Simulation, sim.Config) error { return nil }},
		Assets: []isotick.Asset{{Name: "prices", Option: option, Files: fstest.MapFS{"data/prices.csv": {Data: []byte(text)}}, Read: read}},
	}
}

func saveOf(t *testing.T, game *isotick.Game, options sim.Options) (file []byte, carried []byte) {
	t.Helper()
	session, err := game.Start(sim.Config{Options: options})
	if err != nil {
		t.Fatal(err)
	}
	var save bytes.Buffer
	if err := session.Save(&save); err != nil {
		t.Fatal(err)
	}
	header, _ := session.Header()
	return save.Bytes(), header.Assets[0].Data
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestATablesLineEndsAndColumnsBreakNoSave(t *testing.T) {
	save, carried := saveOf(t, shop("name,cost\naxe,3\n", table.Pack[price]), nil)
	if carried != nil {
		t.Errorf("a built-in table is carried: %s", carried)
	}
	for text, opens := range map[string]bool{"name,cost\r\naxe,3\r\n": true, "Cost;Name\n3;axe": true, "name,cost\naxe,4\n": false} {
		if _, err := shop(text, table.Pack[price]).Resume(bytes.NewReader(save), replay.SavedRules); (err == nil) != opens {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAnOptionNamesAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	game := shop("name,cost\naxe,3\n", table.Pack[price])
	writeFile(t, "data/prices.csv", "cost,name\r\n3,axe\r\n")
	if _, carried := saveOf(t, game, nil); carried != nil {
		t.Errorf("a file with the built-in values is carried: %s", carried)
	}
	writeFile(t, "data/prices.csv", "cost,name\n9,axe\n")
	save, carried := saveOf(t, game, nil)
	if !bytes.Contains(carried, []byte("9")) {
		t.Errorf("the edited file was not read: %s", carried)
	}
	if session, err := game.StartWithoutFiles(sim.Config{}); err != nil {
		t.Error(err)
	} else if header, _ := session.Header(); header.Assets[0].Data != nil {
		t.Error("a stranger's config read the disk")
	}
	writeFile(t, "data/prices.csv", "cost,name\nmuch,axe\n")
	if _, err := game.Resume(bytes.NewReader(save), replay.SavedRules); err != nil {
		t.Errorf("a save needs the file: %v", err)
	}
	for name, want := range map[string]string{
		"./data/prices.csv": `./data/prices.csv, row 2, column "cost": `,
		"data/prizes.csv":   `option prices: the file "data/prizes.csv" is neither on the disk nor built into this program; did you mean`,
	} {
		if _, err := game.Start(sim.Config{Options: sim.Options{"prices": name}}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnAssetOfSeveralFiles(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "levels", "cave"), "../tiles/rock")
	writeFile(t, filepath.Join(dir, "tiles", "rock"), "granite")
	t.Chdir(filepath.Join(dir, "levels"))
	game := shop("", func(files fs.FS, name string) ([]byte, error) {
		other, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		return fs.ReadFile(files, path.Join(path.Dir(name), string(other)))
	})
	if _, carried := saveOf(t, game, sim.Options{"prices": "cave"}); string(carried) != "granite" {
		t.Errorf("it carries %q", carried)
	}
}
