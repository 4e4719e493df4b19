package netsim_test

import (
	"context"
	"fmt"
	"time"

	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/netsim"
)

func Example() {
	bad := netsim.Connection{RoundTrip: 200 * time.Millisecond, Loss: 0.1}
	result, err := netsim.Play(context.Background(), netsim.Plan{Game: kickoff.Game, Connection: bad, Ticks: 300})
	fmt.Println(result.Ticks, result.Rollbacks > 0, err)
	// Output: 300 true <nil>
}
