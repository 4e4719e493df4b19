package tiled_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/tiled"
)

const project = `{"folders": ["."], "commands": [], "propertyTypes": [
	{"id": 1, "name": "Mood", "type": "enum", "storageType": "string", "values": ["calm", "angry"], "valuesAsFlags": false},
	{"id": 2, "name": "Loot", "type": "class", "useAs": ["property"], "members": [
		{"name": "gold", "type": "int", "value": 5}, {"name": "gems", "type": "int", "value": 1}]},
	{"id": 3, "name": "Enemy", "type": "class", "useAs": ["object", "layer"], "members": [
		{"name": "hp", "type": "int", "value": 10},
		{"name": "loot", "propertyType": "Loot", "type": "class", "value": {"gems": 2}},
		{"name": "mood", "propertyType": "Mood", "type": "string", "value": "calm"},
		{"name": "speed", "type": "float", "value": 0.45}]}]}`

func levelWith(objects, project string) (*tiled.Level, error) {
	return tiled.Read(fstest.MapFS{
		"game.tiled-project": {Data: []byte(project)},
		"maps/a.tmx": {Data: []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
			<objectgroup name="things">` + objects + `</objectgroup></map>`)},
	}, "maps/a.tmx")
}

func TestAClassGivesItsDefaultsFromTheProject(t *testing.T) {
	level := must(levelWith(`<object id="1" type="Enemy"/>
		<object id="2" type="Enemy"><properties><property name="hp" type="int" value="0"/></properties></object>
		<object id="3" type="Chest"><properties><property name="in" type="class" propertytype="Loot">
			<properties><property name="gold" type="int" value="9"/></properties></property></properties></object>`, project))
	for i, want := range []string{
		"map[hp:10 loot.gems:2 loot.gold:5 mood:calm speed:0.45]",
		"map[hp:0 loot.gems:2 loot.gold:5 mood:calm speed:0.45]",
		"map[in.gems:1 in.gold:9]",
	} {
		if got := fmt.Sprint(level.Object(i + 1).Properties); got != want {
			t.Errorf("object %d has %s, want %s", i+1, got, want)
		}
	}
	endless := strings.Replace(project, `"name": "gold", "type": "int", "value": 5`, `"name": "more", "type": "class", "propertyType": "Loot", "value": {}`, 1)
	if _, err := levelWith(`<object id="1" type="Enemy"/>`, endless); !strings.Contains(fmt.Sprint(err), `../game.tiled-project: class "Loot": it is nested`) {
		t.Errorf("a class within itself gave %v", err)
	}
}

func TestAFloatPropertyKeepsItsDigits(t *testing.T) {
	object := must(levelWith(`<object id="1"><properties><property name="rate" type="float" value="1.50e-12"/>
		<property name="stars" type="float" value="3e+11"/></properties></object>`, "{}")).Object(1)
	var exact struct{ Rate, Stars double.Num }
	if err := object.Decode(&exact); err != nil || exact.Rate != double.Of(1.5e-12) || exact.Stars != double.Of(3e11) {
		t.Errorf("got %v: %v", exact, err)
	}
	if err := object.Decode(&struct{ Rate fixed.Num }{}); !strings.Contains(fmt.Sprint(err), "too fine") {
		t.Errorf("as a fixed-point number it gave %v", err)
	}
}

func TestFindingALayerCopiesNoNames(t *testing.T) {
	level := must(levelWith(`</objectgroup><group name="`+strings.Repeat("g", 1<<16)+`">`+strings.Repeat("<objectgroup/>", 500)+`</group><objectgroup>`, "{}"))
	if n := testing.AllocsPerRun(1, func() { must(level.Layer("things")) }); n > 5 {
		t.Errorf("it took %v allocations", n)
	}
}
