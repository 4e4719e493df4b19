package crew

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachPartRunsOnceAndSeesTheLoopBefore(t *testing.T) {
	var c Crew
	for workers := range 5 {
		var counts [MaxParts]int
		c.Run(workers, func() {
			for loop := range 500 {
				before, parts := counts, loop%(MaxParts+1)
				c.Each(parts, func(part, _ int) { counts[part]++ })
				for part := range counts {
					if ran := counts[part] - before[part]; ran != 1 && part < parts || ran != 0 && part >= parts {
						t.Errorf("with %d workers, part %d of %d ran %d times", workers, part, parts, ran)
					}
				}
			}
		})
	}
}

func TestAPanicInAPartReachesTheCaller(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "broken") {
			t.Errorf("got %s", got)
		}
	}()
	var c Crew
	c.Run(2, func() { c.Each(8, func(int, int) { panic("broken") }) })
}
