package exchange

import (
	"fmt"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

func TestPinnedMarketConservesCashAndSharesAtEveryTick(t *testing.T) {
	for chartists, pinned := range map[string]string{"0": "4441456471f5db36 {volume 6916}", "0.7": "56853b9fe7d84854 {volume 4058}"} {
		s, err := Rules.New(sim.Config{Seed: 1, Options: sim.Options{"traders": "100", "session": "500", "chartists": chartists}})
		if err != nil {
			t.Fatal(err)
		}
		s.EnableChecks()
		accounts := ecs.ReadComponent[account](s.World.Reader(), "account")
		for !s.Over() {
			if err := s.Advance(1); err != nil {
				t.Fatal(err)
			}
			if totals := fmt.Sprint(s.Statistics()[4:]); totals != "[{total_cash 100000000} {total_shares 10000}]" {
				t.Fatalf("tick %d: %s", s.Tick(), totals)
			}
			for trader, held := range accounts.All() {
				if held.Cash < 0 || held.Shares < 0 {
					t.Fatalf("tick %d: trader %s has %+v", s.Tick(), trader, held)
				}
			}
		}
		if got := fmt.Sprint(s.Hash(), s.Statistics()[1]); got != pinned {
			t.Errorf("got %s", got)
		}
	}
}

func TestOrdersTradeByPriceThenAge(t *testing.T) {
	w := ecs.NewWorld()
	m := &market{accounts: ecs.Register[account](w, "account"), tape: &tape{}, book: newBook(w)}
	var traders [4]ecs.Entity
	for i := range traders {
		traders[i] = ecs.NewSpawner1(m.accounts).Spawn(account{1000, 10})
	}
	m.place(order{Trader: traders[0], Side: sell, Price: 101, Shares: 2})
	m.place(order{Trader: traders[1], Side: sell, Price: 100, Shares: 2})
	m.place(order{Trader: traders[2], Side: sell, Price: 101, Shares: 2})
	m.place(order{Trader: traders[3], Side: buy, Price: 105, Shares: 5})
	m.expire(&sim.Step{})
	for i, want := range []account{{1202, 8}, {1200, 8}, {1101, 9}, {497, 15}} {
		if got := *m.accounts.Get(traders[i]); got != want {
			t.Errorf("trader %d has %+v, want %+v", i, got, want)
		}
	}
}
