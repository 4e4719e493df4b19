package rulebook

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// Register makes the tables assets of a world, so that a replay made with other
// numbers is reported as that. Rules 1, which are not revised, lack two of them.
func Register(w *ecs.World, revised bool) {
	if revised {
		ecs.RegisterAsset(w, "rules.expansion", one(Expansion))
		ecs.RegisterAsset(w, "rules.friends", one(Friends))
	}
	ecs.RegisterAsset(w, "rules.bots", one(Bots))
	ecs.RegisterAsset(w, "rules.combat", one(Combat))
	ecs.RegisterAsset(w, "rules.construction", one(Construction))
	ecs.RegisterAsset(w, "rules.diplomacy", one(Diplomacy))
	ecs.RegisterAsset(w, "rules.effort", one(Effort))
	ecs.RegisterAsset(w, "rules.grounds", Grounds[:])
	ecs.RegisterAsset(w, "rules.humans", one(Humans))
	ecs.RegisterAsset(w, "rules.items", Items[:])
	ecs.RegisterAsset(w, "rules.missiles", one(Missiles))
	ecs.RegisterAsset(w, "rules.nations", Nations[:])
	ecs.RegisterAsset(w, "rules.population", one(Population))
	ecs.RegisterAsset(w, "rules.rail", one(Rail))
	ecs.RegisterAsset(w, "rules.start", one(Start))
	ecs.RegisterAsset(w, "rules.trade", one(Trade))
	ecs.RegisterAsset(w, "rules.transports", one(Transports))
	ecs.RegisterAsset(w, "rules.victory", one(Victory))
	ecs.RegisterAsset(w, "rules.warships", one(Warships))
}

func one[T any](table T) []T { return []T{table} }

func num(decimal string) fixed.Num { return fixed.MustParse(decimal) }
