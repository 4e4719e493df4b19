package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

var (
	staff  = sim.IntOption("staff", -1, 0, 9, "").WithWord("all", -1)
	markup = sim.NumOption("markup", fixed.Int(1), fixed.Int(0), fixed.Int(2), "")
	late   = sim.BoolOption("late", false, "")
	trade  = sim.ChoiceOption("trade", "baker", []string{"baker", "butcher"}, "")
	sign   = sim.TextOption("sign", "", "")
)

func shopRules() *sim.Rules {
	return &sim.Rules{
		Name:     "shop",
		Versions: []sim.Version{{Rules: 1, Engine: 1}, {Rules: 2, Engine: 1}},
		Options:  []sim.AnyOption{staff, markup, late, trade, sign},
		Setup: func(s *sim.Simulation, c sim.Config) error {
			*setUpShop(s).gold = int32(100*c.Version + staff.In(c.Options))
			return nil
		},
	}
}

func TestOptionsAreTypedAndCanonical(t *testing.T) {
	defaults, err := shopRules().Resolve(nil)
	must(t, err)
	want(t, defaults, "map[late:false markup:1 sign: staff:all trade:baker]")
	o, err := shopRules().Resolve(sim.Options{"staff": " 03", "markup": "1.50", "late": "Yes", "trade": "BUTCHER", "sign": " Å"})
	must(t, err)
	want(t, o, "map[late:true markup:1.5 sign: Å staff:3 trade:butcher]")
	want(t, fmt.Sprint(staff.In(o)+1, markup.In(o).Raw(), !late.In(o), staff.In(defaults)), "4 6442450944 false -1")
}

func TestBadConfigsAreRefusedWithTheCause(t *testing.T) {
	for text, config := range map[string]sim.Config{
		`shop has no option "staf"; did you mean "staff"?`:             {Options: sim.Options{"staf": "1"}},
		`option staff: "10" is not a whole number from 0 to 9, or all`: {Options: sim.Options{"staff": "10"}},
		`option markup: "1,5" is not a number from 0 to 2`:             {Options: sim.Options{"markup": "1,5"}},
		`did you mean "baker"?`:                                        {Options: sim.Options{"trade": "bakr"}},
		"is not true or false":                                         {Options: sim.Options{"late": ""}},
		"is not UTF-8":                                                 {Options: sim.Options{"sign": "\xff"}},
		"needs shop rules 3, but this build has rules 1 to 2; update":  {Version: 3},
		`ecs: resource "gold": the name is taken by ass`:               {Assets: map[string][]byte{"gold": {1}}},
	} {
		_, err := shopRules().New(config)
		wantError(t, err, text)
	}
}

func TestMistakesInTheRecipeAreErrors(t *testing.T) {
	for text, spoil := range map[string]func(*sim.Rules){
		"no Setup": func(r *sim.Rules) { r.Setup = nil },
		"1 to 1000000 ticks in 1 to 1000000000 seconds":             func(r *sim.Rules) { r.Rate.Ticks = 10 },
		"the latest engine is":                                      func(r *sim.Rules) { r.Versions[1].Engine = 3 },
		"rules_test.go:28: sim: option staff has no value; list it": func(r *sim.Rules) { r.Options = nil },
		"two options are named":                                     func(r *sim.Rules) { r.Options = append(r.Options, late) },
		"the default of option":                                     func(r *sim.Rules) { r.Options = []sim.AnyOption{sim.IntOption("n", 0, 1, 2, "")} },
	} {
		rules := shopRules()
		spoil(rules)
		_, err := rules.New(sim.Config{})
		wantError(t, err, text)
	}
}

func TestAMistakeInSetUpNamesTheLineOfTheGame(t *testing.T) {
	rules := &sim.Rules{Name: "sparse", Setup: func(*sim.Simulation, sim.Config) error {
		spatial.NewGrid(spatial.Box{}, fixed.Num{})
		return nil
	}}
	_, err := rules.New(sim.Config{})
	wantError(t, err, "setting up sparse: rules_test.go:")
}

func TestOldRulesRunBesideNewOnes(t *testing.T) {
	old, errOld := shopRules().New(sim.Config{Version: 1, Assets: map[string][]byte{"menu": {4}}})
	latest, errLatest := shopRules().New(sim.Config{})
	data, err := old.MarshalBinary()
	must(t, errOld, errLatest, err)
	want(t, fmt.Sprint(old.Statistics(), latest.Statistics(), ecs.ReadAsset[byte](old.Reader().World, "menu")[0]), "[{gold 99}] [{gold 199}] 4")
	wantError(t, latest.UnmarshalBinary(data), `of "shop" rules 1 on engine 1, but this simulation is of "shop" rules 2`)
	for i := range 32 {
		flipped := slices.Clone(data)
		flipped[i] ^= 0x80
		if old.UnmarshalBinary(flipped) == nil || old.UnmarshalBinary(data[:i]) == nil {
			t.Errorf("damage at byte %d went unseen", i)
		}
	}
}
