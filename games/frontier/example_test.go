package frontier_test

import (
	"fmt"
	"log"

	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/sim"
)

func Example() {
	s, err := frontier.Game.New(sim.Config{Seed: 1, Options: sim.Options{"map": "random", "bots": "20", "nations": "2"}})
	if err != nil {
		log.Fatal(err)
	}
	if err := s.Advance(400); err != nil {
		log.Fatal(err)
	}
	for _, statistic := range s.Statistics()[:2] {
		fmt.Println(statistic.Name, statistic.Value)
	}
	// Output:
	// tiles_conquered 14632
	// players_alive 22
}
