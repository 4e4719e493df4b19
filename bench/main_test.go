package main

import (
	"strings"
	"testing"
)

func TestRowsAreChosenByPrefix(t *testing.T) {
	rows, err := selectRows([]string{"save", "tick/1k"})
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	if got := strings.Join(names, " "); err != nil || got != "tick/1k save/10k save/100k" {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := selectRows([]string{"nothing"}); err == nil {
		t.Error("a prefix that matches no row was accepted")
	}
}

// The two sides of a row must do the same work for their ratio to mean anything.
func TestSceneMovesAsThePlainLoopDoes(t *testing.T) {
	const n = 50
	s, pos, vel := heavyScene(n), make([]pair, n), make([]pair, n)
	for i := range n {
		p, v := motion(i)
		pos[i], vel[i] = pair{p.X.Raw(), p.Y.Raw()}, pair{v.X.Raw(), v.Y.Raw()}
	}
	must(s.Advance(1))
	plainMove(pos, vel)
	for e, row := range s.movers.All() {
		if p, _ := row.Get(); (pair{p.X.Raw(), p.Y.Raw()}) != pos[e.Index()] || p.Y.Raw() == 0 {
			t.Fatalf("entity %s is at %v, and the plain one at %v", e, p, pos[e.Index()])
		}
	}
}

func TestATickCountsWithItsQuickestPass(t *testing.T) {
	var s side
	for _, r := range []round{{[]float64{10, 90}, 4, ""}, {[]float64{30}, 2, "end"}, {[]float64{70, 20}, 4, ""}, {[]float64{50}, 2, "end"}} {
		s.add(r)
	}
	if got := s.meanTick(); got != 10 || s.passes != 2 {
		t.Errorf("the mean tick is %v after %d passes", got, s.passes)
	}
}
