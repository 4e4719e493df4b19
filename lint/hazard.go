package lint

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A kind is one way in which results come to differ.
type kind uint8

const (
	harmless kind = iota
	float
	fusedProduct
	inexactMath
	clock
	randomness
	randomHash
	mapOrder
	goroutine
	scheduling
	collector
	unstableSort
	inputOutput
	environment
	machine
	packageWrite
)

// explanations continue a sentence that starts with the hazard's subject.
var explanations = [...]struct{ cause, remedy string }{
	float:        {"uses floats, whose results differ between platforms", "use fixed.Num or double.Num, and convert only in the view"},
	fusedProduct: {"may be fused with a sum on some platforms", "round it with a conversion, as in float64(a * b)"},
	inexactMath:  {"is inexact, and rounds its floats differently between platforms", "use package fixed or package double"},
	clock:        {"depends on the clock", "count ticks"},
	randomness:   {"draws random numbers from outside the world", "draw from the simulation's stream (package rng)"},
	randomHash:   {"hashes differently in every process", "use xxh3 or hash/fnv"},
	mapOrder:     {"follows map order, which differs in every run", "sort the keys with no ties, as slices.Sorted(maps.Keys(m)) does, or keep a slice"},
	goroutine:    {"starts a goroutine, whose timing differs in every run", "do the work in order, or let the simulation run systems in parallel"},
	scheduling:   {"depends on the timing of goroutines", "pass data in as an input or a command"},
	collector:    {"depends on when the garbage collector runs", "keep the value in the world, or in a buffer that the system owns"},
	unstableSort: {"is an unstable sort, whose order of ties may change between Go releases", "use slices.SortStableFunc, or compare every field"},
	inputOutput:  {"does I/O", "pass data in as an asset or an input, and out as an event"},
	environment:  {"depends on the environment", "pass the value in as an option"},
	machine:      {"differs between machines", "use a fixed value, or pass one in as an option"},
	packageWrite: {"is written outside initialization, where snapshots and rollback miss it", "keep the state in the world, as a resource or a component"},
}

// maxChain is how many names of a call chain a message shows.
const maxChain = 4

// A hazard is a reason why code is not deterministic. As a fact, it belongs to
// a function or variable of an unmarked package.
type hazard struct {
	Kind    kind
	Subject string   // what is at fault, such as "time.Now"
	Chain   []string // the names that lead to it, outermost first
	// FirstCall says that a write is under a sync.Once, but depends on who calls first.
	FirstCall bool
	Place     string // its file and line, when that is elsewhere
}

// AFact marks hazard as an [analysis.Fact].
func (*hazard) AFact() {}

// through returns the hazard as a user of the object meets it.
func (h hazard) through(object types.Object) hazard {
	h.Chain = slices.Concat([]string{shortName(object)}, h.Chain)
	return h
}

func (h hazard) String() string {
	explanation := explanations[h.Kind]
	if h.FirstCall {
		explanation.cause = "is filled once from its first caller's arguments, so one match leaves it to the next"
		explanation.remedy = "build it in set-up, for each simulation"
	}
	message := fmt.Sprintf("%s %s; %s", h.Subject, explanation.cause, explanation.remedy)
	chain := h.Chain
	switch {
	case len(chain) == 0 && h.Place == "":
		return message
	case len(chain) == 0:
		return fmt.Sprintf("in %s, %s", h.Place, message)
	case h.Place == "":
		return fmt.Sprintf("%s: %s", strings.Join(chain, " -> "), message)
	}
	if len(chain) > maxChain {
		chain = slices.Concat(chain[:maxChain-2], []string{"..."}, chain[len(chain)-1:])
	}
	return fmt.Sprintf("%s (%s): %s", strings.Join(chain, " -> "), h.Place, message)
}
