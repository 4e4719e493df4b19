package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/backstage"
	"github.com/isotick/isotick/internal/parallel"
	"github.com/isotick/isotick/sim"
)

// The names of the world's parts.
const (
	systemName   = "physics"
	stateName    = "physics.space"
	bodiesName   = "physics.body"
	shapesName   = "physics.shapes"
	pointsName   = "physics.points"
	jointsName   = "physics.joint"
	contactsName = "physics.contacts"
)

// A Config sets a space up. Its zero value has no gravity.
type Config struct {
	Gravity fixed.Vec2 // m/s²
	// SubSteps is into how many parts the solver cuts a tick, up to 8. Zero
	// means 4. More make stacks and joints stiffer.
	SubSteps int
	// NoSleep keeps bodies at rest awake.
	NoSleep bool
	// Priority is that of the system, "physics".
	Priority int
}

// A Space is the physics of one simulation.
type Space struct {
	// Bodies and Joints are for look-ups and queries. Create them with
	// [Space.NewBody] and [Space.NewJoint].
	Bodies *ecs.Component[Body]
	Joints *ecs.Component[Joint]
	// Began, Ended and Hits are the events "physics.began", "physics.ended" and
	// "physics.hit". A touch also ends when one of its bodies is destroyed.
	Began, Ended *sim.Events[Touch]
	Hits         *sim.Events[Hit]

	world       *ecs.World
	state       *ecs.Resource[spaceState]
	shapes      *ecs.Lists[storedShape]
	points      *ecs.Lists[storedPoint]
	shapeReader shapeReader
	contacts    *ecs.Lists[contact]
	everyBody   *ecs.Query1[Body]
	everyJoint  *ecs.Query1[Joint]

	// Caches, which change no result.
	index index
	pairs []pair

	// Scratch, which lasts for one step.
	newPairs    []pair
	constraints []constraint // one a pair
	touching    []contact
	joined      []joined
	apart       []uint64 // sorted keys of bodies that a joint keeps from colliding
	roused      []uint32
	islands     islands
	solver      solver
	workers     parallel.Group
	collideJob  func(int)
}

type spaceState struct {
	gravity  fixed.Vec2
	contacts ecs.List[contact]
	subSteps uint32
	sleep    bool
}

// New adds physics to a simulation, during set-up.
func New(simulation *sim.Simulation, config Config) (*Space, error) {
	config.SubSteps = cmp.Or(config.SubSteps, defaultSubSteps)
	if err := refuse(checkRate(simulation.Rate()), checkPoint("gravity", config.Gravity, maxGravity),
		checkRange("the number of sub-steps", fixed.SaturatingRatio(int64(config.SubSteps), 1), one, fixed.Int(maxSubSteps))); err != nil {
		return nil, err
	}
	s := newSpace(simulation, config)
	simulation.AddSystem(sim.Func(systemName, config.Priority, s.step))
	return s, nil
}

func checkRate(rate sim.Rate) error {
	if dt := rate.DT(); dt.Less(minTick) || maxTick.Less(dt) {
		return fmt.Errorf("a tick is %v s long; give the rules a Rate from %d to %d ticks a second", dt, minTickRate, maxTickRate)
	}
	return nil
}

func newSpace(simulation *sim.Simulation, config Config) *Space {
	w := simulation.World
	s := &Space{
		Bodies:   ecs.Register[Body](w, bodiesName),
		Joints:   ecs.Register[Joint](w, jointsName),
		Began:    sim.RegisterEvents[Touch](simulation, "physics.began"),
		Ended:    sim.RegisterEvents[Touch](simulation, "physics.ended"),
		Hits:     sim.RegisterEvents[Hit](simulation, "physics.hit"),
		world:    w,
		shapes:   ecs.RegisterLists[storedShape](w, shapesName),
		points:   ecs.RegisterLists[storedPoint](w, pointsName),
		contacts: ecs.RegisterLists[contact](w, contactsName),
	}
	s.state = ecs.RegisterResource(w, stateName, spaceState{config.Gravity, s.contacts.New(ecs.Entity{}), uint32(config.SubSteps), !config.NoSleep})
	s.shapeReader = newShapeReader(w.Reader())
	s.everyBody, s.everyJoint = ecs.NewQuery1(s.Bodies), ecs.NewQuery1(s.Joints)
	s.collideJob, s.solver.vector = s.collideSome, hasVectorKernel
	return s
}

func (s *Space) step(step *sim.Step) {
	if step.DT.Less(minTick) {
		return
	}
	if maxTick.Less(step.DT) {
		panic(backstage.Finding{Err: refuse(fmt.Errorf("the game's time scaling makes this tick %v s long; keep it to %v s, and run more ticks to go faster", step.DT, maxTick))})
	}
	s.findConstraints(step)
	s.solve(step)
}

// findConstraints colours the joints, and then the contacts.
func (s *Space) findConstraints(step *sim.Step) {
	s.dropBrokenJoints()
	s.refresh()
	s.gatherJoints()
	s.findPairs()
	s.collide()
	s.solver.begin(step.DT, s.state.Get(), s.index.present)
	s.solver.addJoints(s.joined)
	s.matchContacts(step)
}

func (s *Space) solve(step *sim.Step) {
	state := s.state.Get()
	s.solver.prepareContacts(s.touching)
	s.solver.run()
	s.finishContacts(step)
	s.moveBodies(state.sleep)
	s.fallAsleep()

	copy(s.contacts.Resize(state.contacts, len(s.touching)), s.touching)
	s.index.stale, s.index.newest = true, ecs.Entity{} // no loop holds a body back now
}

//isotick:allow equal integers cannot be told apart
func sortIntegers[T uint32 | uint64](list []T) { slices.Sort(list) }

func holds[T uint32 | uint64](sorted []T, n T) bool {
	_, found := slices.BinarySearch(sorted, n)
	return found
}
