package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// numbers returns the memory of values that hold nothing but 32-bit numbers.
func numbers[T any](values []T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0]))/4)
}

// scrambled returns values of every size and sign, with many zeros and ones.
func scrambled[T any](random *rand.Rand, n int) []T {
	values := make([]T, n)
	for i := range numbers(values) {
		numbers(values)[i] = []float32{0, 1, float32(random.NormFloat64()), float32(math.Exp(2 * random.NormFloat64()))}[random.IntN(4)]
	}
	return values
}

const (
	mostTurn = 30 // radians, in the longest tick
	batches  = 3
	entries  = 2 * batches * Lanes
)

func scrambledEnv(random *rand.Rand) Env {
	env := Env{
		Traits: scrambled[Traits](random, entries), Records: scrambled[Record](random, entries),
		H: 0.01, PerH: 100, Yielding: Cushion{9, 0.06}, Firm: Cushion{17, 0.03}, PushSpeed: 3, Stop: Softness{0.9, 60},
	}
	for _, table := range []*[]Motion{&env.Velocities, &env.Travels} {
		for _, m := range scrambled[Motion](random, entries) {
			*table = append(*table, Motion{X: m.X, Y: m.Y, Turn: min(m.Turn, mostTurn)})
		}
	}
	return env
}

// agree runs a kernel in each instruction set from one seed. The sign of a zero may
// differ, since nothing divides by one.
func agree[T any](t *testing.T, name string, k *Kernel[T], aim func(batch *T, lane int, a, b int32)) {
	for seed := range uint64(50) {
		var want []float32
		for set := Plain; set <= Best(); set++ {
			random := rand.New(rand.NewPCG(seed, 1))
			env, all, order := scrambledEnv(random), scrambled[T](random, batches), random.Perm(entries)
			for i := range batches * Lanes {
				aim(&all[i/Lanes], i%Lanes, int32(order[2*i]), int32(order[2*i+1]))
			}
			state := func() []float32 {
				return slices.Concat(numbers(all), numbers(env.Velocities), numbers(env.Travels), numbers(env.Records))
			}
			before := state()
			k.Run(set, all, batches*Lanes, &env)
			if set == Plain {
				want = state()
			}
			got := state()
			if slices.Equal(got, before) {
				t.Fatalf("%s in %v did nothing with seed %d", name, set, seed)
			}
			for i := range got {
				if !same(got[i], want[i]) {
					t.Fatalf("%s in %v with seed %d made number %d %v, and plain Go made it %v", name, set, seed, i, got[i], want[i])
				}
			}
		}
	}
}

func same(a, b float32) bool { return a == b || math.IsNaN(float64(a)) && math.IsNaN(float64(b)) }

// aim keeps the rule that a body with no share of an impulse takes none of its moment.
func (e *Ends) aim(l int, a, b int32) {
	e.A[l], e.B[l] = a, b
	e.LeverA[l], e.LeverB[l] = e.LeverA[l]*e.ShareA[l], e.LeverB[l]*e.ShareB[l]
}

func TestEveryInstructionSetGivesTheSameNumbers(t *testing.T) {
	t.Log("this processor has", Best())
	for name, k := range map[string]*Kernel[Bodies]{"Accelerate": &Accelerate, "Move": &Move} {
		agree(t, name, k, func(batch *Bodies, l int, a, _ int32) { batch.Index[l] = a })
	}
	for name, k := range map[string]*Kernel[Contacts]{
		"LoadContacts": &LoadContacts, "WarmContacts": &WarmContacts, "PushContacts": &PushContacts,
		"RelaxContacts": &RelaxContacts, "StoreContacts": &StoreContacts,
	} {
		agree(t, name, k, func(batch *Contacts, l int, a, b int32) { batch.aim(l, a, b); batch.Record[l] = a })
	}
	for name, k := range map[string]*Kernel[Joints]{
		"LocateJoints": &LocateJoints, "WarmJoints": &WarmJoints, "PushJoints": &PushJoints, "RelaxJoints": &RelaxJoints,
	} {
		agree(t, name, k, (*Joints).aim)
	}
	for name, k := range map[string]*Kernel[Hinges]{
		"LoadHinges": &LoadHinges, "WarmHinges": &WarmHinges, "PushHinges": &PushHinges, "RelaxHinges": &RelaxHinges,
	} {
		agree(t, name, k, (*Hinges).aim)
	}
}
