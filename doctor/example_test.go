package doctor_test

import (
	"context"
	"fmt"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/tests/faulty"
)

func Example() {
	game := faulty.Foundry(false)
	file := recordFault("closure", false) // the bytes of a replay

	report, err := doctor.Diagnose(context.Background(), game, file, doctor.Options{})
	fmt.Println(report.Headline, report.Cause, err)
	// Output: diverged at tick 37 in system "recall" hidden_state <nil>
}
