package faulty

import (
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

var plants = map[string]func(*foundry){
	"map-order":        (*foundry).mapOrder,
	"map-of-two":       (*foundry).mapOfTwo,
	"map-in-set-up":    (*foundry).mapInSetUp,
	"package-variable": (*foundry).packageVariable,
	"closure":          (*foundry).closure,
	"once-flag":        (*foundry).onceFlag,
	"impure-cache":     (*foundry).impureCache,
	"clock":            (*foundry).clock,
	"process-id":       (*foundry).processID,
	"view-leak":        (*foundry).viewLeak,
	"undeclared-write": (*foundry).undeclaredWrite,
	"shared-sum":       (*foundry).sharedSum,

	"fused-multiply-add": (*foundry).fusedMultiplyAdd,
	"rounding":           (*foundry).rounding,
	"list-item":          (*foundry).listItem,
	"command":            (*foundry).command,
	"swapped-draws":      (*foundry).swappedDraws,
	"other-bounds":       (*foundry).otherBounds,
	"silent-swap":        (*foundry).silentSwap,
	"extra-draw":         (*foundry).extraDraw,
	"system-order":       (*foundry).systemOrder,
	"panic":              (*foundry).panicking,
	"set-up":             (*foundry).otherSetUp,
	"layout":             (*foundry).otherLayout,
	"rule-table":         (*foundry).ruleTable,

	// These are no faults.
	"chatter":         (*foundry).chatter,
	"held-pointer":    (*foundry).heldPointer,
	"undeclared-read": (*foundry).undeclaredRead,
}

func numbers(n int32) map[int32]bool {
	set := map[int32]bool{}
	for i := range n {
		set[i] = true
	}
	return set
}

// FoldMap returns a number that depends on the order of a map of some size.
func FoldMap(size int32) (folded int64) {
	for n := range numbers(size) {
		folded = folded*31 + int64(n)
	}
	return folded
}

func (f *foundry) mapOrder() {
	f.plant("dispatch", func(*sim.Step) { f.ledger.Get().Entry = FoldMap(64) })
}

// mapOfTwo gives the same result seven times in eight.
func (f *foundry) mapOfTwo() {
	f.plant("choose", func(*sim.Step) {
		for n := range numbers(2) {
			f.heat.Set(5, uint8(n+1))
		}
	})
}

func (f *foundry) mapInSetUp() { f.load.Get(f.first).Weight = FoldMap(64) }

// Serial is state outside the world. A test zeroes it, as a new process does.
var Serial int64

func (f *foundry) packageVariable() {
	f.plant("stamp", func(*sim.Step) {
		Serial++
		f.ledger.Get().Entry = Serial
	})
}

func (f *foundry) closure() {
	var remembered int64
	f.sim.AddSystem(sim.Func("recall", planted, func(step *sim.Step) {
		switch step.Tick {
		case 2:
			remembered = 7
		case Due:
			f.load.Get(f.first).Weight += remembered
		}
	}))
}

func (f *foundry) onceFlag() {
	paid := false
	f.plant("bonus", func(*sim.Step) {
		if !paid {
			f.queues.Append(f.ledger.Get().Queue, 100)
		}
		paid = true
	})
}

// impureCache is keyed by the tick, but holds what depends on an input.
func (f *foundry) impureCache() {
	cache := map[sim.Tick]uint8{}
	f.plant("gauge", func(step *sim.Step) {
		if _, ok := cache[step.Tick]; !ok {
			cache[step.Tick] = f.levers.Of(1).Pull
		}
		f.heat.Set(12, cache[step.Tick])
	})
}

func (f *foundry) clock() {
	f.plant("punch", func(*sim.Step) { f.ledger.Get().Entry = time.Now().UnixNano() })
}

func (f *foundry) processID() {
	f.plant("sign", func(*sim.Step) { f.ledger.Get().Entry = int64(os.Getpid()) })
}

func (f *foundry) viewLeak() {
	f.plant("squint", func(*sim.Step) { f.load.Get(f.first).Weight += *f.glare })
}

// heldPointer holds a pointer while its archetype grows.
func (f *foundry) heldPointer() {
	f.plant("shunt", func(*sim.Step) {
		c := f.cart.Get(f.first)
		f.spawner.SpawnMany(10*cartCount, func(int) (cart, load) { return cart{}, load{} })
		c.Speed = fixed.Int(2)
	})
}

func (f *foundry) declare(name string, reads, writes []sim.Access, run func(*sim.Step)) {
	f.sim.AddSystem(sim.System{Name: name, Priority: planted, Reads: reads, Writes: writes, Run: due(run)})
}

func (f *foundry) undeclaredWrite() {
	f.declare("smelt", []sim.Access{f.cart}, nil, func(*sim.Step) { f.heat.Set(3, 9) })
}

func (f *foundry) undeclaredRead() {
	f.declare("fill", nil, []sim.Access{f.load}, func(*sim.Step) { f.load.Get(f.first).Weight += 10 })
	f.declare("weigh", nil, []sim.Access{f.ledger}, func(*sim.Step) { f.ledger.Get().Entry = f.load.Get(f.first).Weight })
}

func (f *foundry) sharedSum() {
	f.plant("stack", func(*sim.Step) {
		var sum int64
		f.carts.Split(func(_ *ecs.Buffer, _ []ecs.Entity, columns ecs.Columns2[cart, load]) {
			_, loads := columns.Get()
			for i := range loads {
				sum++
				loads[i].Weight = sum
			}
		})
	})
}

// fusedMultiplyAdd leaves the rounding error of a product. That is 0 on amd64,
// which rounds the product first, and not on arm64, which has one instruction
// for x*y + z.
func (f *foundry) fusedMultiplyAdd() {
	f.plant("steer", func(*sim.Step) {
		c := f.cart.Get(f.first)
		x := float64(c.Place.Raw()) / 3000
		c.Speed = c.Speed.Add(fixed.Raw(int64(math.Ldexp(multiplyAdd(x, 0.1, -product(x, 0.1)), 40))))
	})
}

//go:noinline
func multiplyAdd(x, y, z float64) float64 { return x*y + z }

//go:noinline
func product(x, y float64) float64 { return x * y }

func (f *foundry) rounding() {
	f.plant("brake", func(*sim.Step) {
		c := f.cart.Get(f.first)
		c.Speed = differing(f, c.Speed.DivInt(3), c.Speed.Mul(fixed.Ratio(333, 1000)))
	})
}

func (f *foundry) listItem() {
	f.plant("line-up", func(*sim.Step) { f.queues.Append(f.ledger.Get().Queue, 1, 2, differing[int32](f, 3, 4)) })
}

func (f *foundry) command() {
	f.stoke = func(step *sim.Step) uint8 {
		if step.Tick == Due {
			return differing[uint8](f, 1, 2)
		}
		return 1
	}
}

func inEitherOrder(f *foundry, a, b func()) {
	differing(f, a, b)()
	differing(f, b, a)()
}

func (f *foundry) swappedDraws() {
	f.plant("deal", func(step *sim.Step) {
		inEitherOrder(f,
			func() { f.load.Get(f.first).Weight = step.Rand.Range(0, 1<<20) },
			func() { step.Rand.Range(0, 1<<20) })
	})
}

func (f *foundry) otherBounds() {
	f.plant("gamble", func(step *sim.Step) { f.ledger.Get().Entry = step.Rand.Range(0, differing[int64](f, 1000, 5000)) })
}

// silentSwap leaves every hash as it was.
func (f *foundry) silentSwap() {
	f.plant("spark", func(step *sim.Step) {
		inEitherOrder(f,
			func() { step.Rand.Uint32() },
			func() { step.Rand.Uint32() })
	})
}

func (f *foundry) extraDraw() {
	f.plant("shake", func(step *sim.Step) {
		if f.changed {
			step.Rand.Num()
		}
		f.ledger.Get().Entry = step.Rand.Range(0, 1<<20)
	})
}

func (f *foundry) systemOrder() {
	inEitherOrder(f,
		func() { f.plant("earn", func(*sim.Step) { f.ledger.Get().Entry += 10 }) },
		func() { f.plant("double", func(*sim.Step) { f.ledger.Get().Entry *= 2 }) })
}

func (f *foundry) panicking() {
	f.plant("pour", func(*sim.Step) {
		if f.changed {
			panic("the ladle broke")
		}
	})
}

func (f *foundry) otherSetUp() { f.load.Get(f.first).Weight = differing[int64](f, 1, 2) }

func (f *foundry) otherLayout() {
	if f.changed {
		ecs.RegisterResource(f.sim.World, "tongs", struct{ Reach, Grip int32 }{3, 1})
	} else {
		ecs.RegisterResource(f.sim.World, "tongs", struct{ Reach int32 }{3})
	}
}

func (f *foundry) ruleTable() { f.rates[1] = differing[int64](f, 5, 6) }

// chatter is no fault: it only prints, and leaves its lines open.
func (f *foundry) chatter() {
	out := differing[io.Writer](f, io.Discard, os.Stdout)
	fmt.Fprint(out, "setting up")
	f.plant("talk", func(*sim.Step) { fmt.Fprint(out, "{\"hello\": 1}\n\x1e") })
}
