package corpus

import (
	"os"
	"reflect"
	"testing"

	"github.com/isotick/isotick/tiled"
)

// A replay carries a level that a player chose in its packed form, so that form must keep its meaning.
func TestPinnedLevelOpensAsItsMapReads(t *testing.T) {
	level, err := tiled.Parse(read(t, "testdata/levels/all.level"))
	must(t, err)
	want, err := tiled.Read(os.DirFS("testdata/levels"), "maps/all.tmx")
	must(t, err)
	if !reflect.DeepEqual(level, want) || level.Width != 8 || level.Height != 6 || len(level.Layers) != 6 {
		t.Errorf("it has %d layers of %d by %d cells, and is not the level of the map", len(level.Layers), level.Width, level.Height)
	}
}
