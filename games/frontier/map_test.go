package frontier

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/sim"
)

func TestMapInfoHasThePublishedFigures(t *testing.T) {
	text, err := os.ReadFile(refdata.Path(t, "maps/expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var published map[string]Info
	if err := json.Unmarshal(text, &published); err != nil {
		t.Fatal(err)
	}
	got, err := MapInfo(refdata.Path(t, "maps/onion"))
	if got.Name = ""; err != nil || got != published["onion"] {
		t.Errorf("got %+v, %v; want %+v", got, err, published["onion"])
	}
}

func TestAReplayCannotAskForAFolder(t *testing.T) {
	_, err := Game.Reopen(sim.Config{Options: sim.Options{"map": refdata.Path(t, "maps/onion")}})
	if err == nil || !strings.Contains(err.Error(), "neither given nor built") {
		t.Errorf("got %v, want a refusal to load the map", err)
	}
}
