package doctor

import (
	"strings"

	"github.com/isotick/isotick/sim"
)

// A Cause is a kind of reason for two runs to differ.
type Cause string

// The causes, as JSON reports name them.
const (
	DifferentInputs      Cause = "different_inputs"
	DifferentOptions     Cause = "different_options"
	DifferentAssets      Cause = "different_assets"
	DifferentRules       Cause = "different_rules"
	HiddenState          Cause = "hidden_state"
	UnorderedIteration   Cause = "unordered_iteration"
	RandomOrder          Cause = "random_order"
	Race                 Cause = "race"
	DifferentComputation Cause = "different_computation"
	Unknown              Cause = "unknown"
)

func (c Cause) words() string { return strings.ReplaceAll(string(c), "_", " ") }

const (
	detailVaries = "The same code on the same state gives results that vary at random. Ranging over a map is the usual reason; " +
		"an unseeded generator or a goroutine would look the same. isotick vet names the line."
	detailComputation = "The two builds compute different results from the same state, inputs and draws."
	detailRandomOrder = "The two builds draw random numbers in another order, or another number of them."
	detailOtherBuild  = "It may come from another build, or have been edited."
	adviceNewVersion  = "If the change is meant, give the rules a new version."
	adviceAgainst     = `To find the system and the field, add --against "COMMAND" with the build that recorded it.`
)

// judgeFinding gives the cause of what check mode found.
func judgeFinding(f *failure) (Cause, string) {
	detail := "Check mode found this: " + strings.TrimPrefix(f.Message, "ecs: ") + "."
	switch {
	case f.Finding == findingStalePointer:
		return HiddenState, detail + " Whether such a write is lost depends on spare capacity, which is no part of the state."
	case f.Phase == sim.PhaseSystems:
		return Race, detail
	}
	return Unknown, detail
}

// judgeBuilds gives the cause of a tick that each of two builds repeats, but differently.
func judgeBuilds(c contrast) (Cause, string) {
	switch {
	case c.rearranged:
		return DifferentRules, "The two builds do not run the same systems in the same order, under one version of the rules. " +
			"Give the changed rules a new version."
	case c.drawsMoved:
		return RandomOrder, detailRandomOrder
	case c.drawsDiffer:
		return DifferentComputation, "From the same state and inputs, a draw gives the two builds different numbers. " +
			"Its bounds differ, or two lines that draw have changed places."
	}
	return DifferentComputation, detailComputation
}

// next says what to try about a cause.
func (c Cause) next() string {
	return map[Cause]string{
		DifferentInputs:  "Compare the two runs' inputs with replay export. If they should be alike, the fault is in what gathers or sends them.",
		DifferentOptions: "Start both runs with the same seed and options.",
		DifferentAssets:  "Use the build that has the recorded asset, or give the changed one a new version of the rules.",
		DifferentRules:   "Keep the old behaviour under the old version of the rules, and add a version for the new.",
		HiddenState: "Look for what the system reads that is not in the world: its own fields, a closure's variables and package variables. " +
			"Move that into a resource or a component, or build it with ecs.Derive.",
		UnorderedIteration:   "Run isotick vet, which names the loop. Sort the keys, or keep a slice.",
		RandomOrder:          "Compare the code around the first draw that differs. Draws for effects can use step.Keyed, which leaves the stream alone.",
		Race:                 "Have the rows of the system's split loop share nothing, and declare all that it reads and writes. go test -race names the line.",
		DifferentComputation: "Compare the system's code in the two builds. If it is the same, look for floats, and for arithmetic in int, whose size varies.",
		Unknown:              "Run the doctor again with --against and the build that made the recording.",
	}[c]
}
