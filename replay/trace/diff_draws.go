package trace

import (
	"strings"

	"github.com/isotick/isotick/internal/draws"
)

func (c *comparison) compareDraws(a, b *tick) {
	i, _ := draws.Comparison{Alike: c.sameDraw}.First(a.draws, b.draws)
	if i < 0 {
		c.Draws += len(a.draws)
		return
	}
	c.Draws += i + 1
	c.Draw = &DrawDifference{Tick: a.index, Index: i, A: draws.At(a.draws, i), B: draws.At(b.draws, i)}
}

// sameDraw compares what both sides know of a draw.
func (c *comparison) sameDraw(a, b *Draw) bool {
	return (a.Kind == "" || b.Kind == "" || looseName(a.Kind) == looseName(b.Kind)) &&
		(a.Result == "" || b.Result == "" || same(a.Result, b.Result, c.tolerance, strings.HasSuffix(looseName(a.Kind+b.Kind), "double"))) &&
		(a.State == "" || b.State == "" || strings.EqualFold(a.State, b.State))
}
