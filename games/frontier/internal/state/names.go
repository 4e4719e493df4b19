package state

import (
	"fmt"

	"github.com/isotick/isotick/games/frontier/internal/terrain"
)

// The halves of a bot's name. Their counts have no common factor, so the numbers up to
// their product, which is more than there can be players, all get different pairs.
var (
	epithets = [61]string{
		"Amber", "Ash", "Bold", "Birch", "Bronze", "Cedar", "Clay", "Cliff", "Cloud", "Copper", "Coral", "Dawn", "Delta",
		"Dune", "Dusk", "Ember", "Fern", "Flint", "Fog", "Frost", "Glen", "Granite", "Hazel", "Heath", "Hill", "Iron",
		"Ivy", "Jade", "Lake", "Lone", "Marsh", "Mist", "Moon", "Moss", "Night", "Oak", "Onyx", "Opal", "Pine", "Proud",
		"Rain", "Reed", "Ridge", "River", "Rust", "Salt", "Sand", "Silver", "Sky", "Slate", "Snow", "Star", "Stone",
		"Storm", "Sun", "Swift", "Thorn", "Tide", "Vale", "Wild", "Wind",
	}
	totems = [60]string{
		"Adders", "Badgers", "Bats", "Bears", "Bees", "Bison", "Boars", "Bulls", "Cobras", "Colts", "Condors", "Crabs",
		"Cranes", "Crows", "Doves", "Drakes", "Eagles", "Eels", "Egrets", "Elks", "Falcons", "Finches", "Foxes", "Geckos",
		"Geese", "Gulls", "Hares", "Hawks", "Herons", "Hornets", "Hounds", "Ibises", "Jackals", "Jays", "Kites", "Larks",
		"Lions", "Lynxes", "Martens", "Moths", "Newts", "Orcas", "Otters", "Owls", "Pikes", "Pumas", "Rams", "Ravens",
		"Rooks", "Seals", "Sharks", "Stags", "Storks", "Swans", "Terns", "Tigers", "Vipers", "Wolves", "Wrens", "Yaks",
	}
)

// Name returns what to call a player who has no display name.
func Name(p *Player, m *terrain.Map) string {
	switch p.Kind {
	case Nation:
		return m.Nations[p.Nation].Name
	case Bot:
		return epithets[int(p.ID)*23%len(epithets)] + " " + totems[int(p.ID)*37%len(totems)]
	case Human:
		return fmt.Sprintf("Player %d", p.ID)
	}
	return "Wilderness"
}
