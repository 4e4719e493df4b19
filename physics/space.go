package physics

import (
	"cmp"
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/sim"
)

// The names of the world's parts.
const (
	systemName     = "physics"
	stateName      = "physics.space"
	bodiesName     = "physics.body"
	shapesName     = "physics.shapes"
	pointsName     = "physics.points"
	jointsName     = "physics.joint"
	contactsName   = "physics.contacts"
	restName       = "physics.rest"
	islandsName    = "physics.islands"
	strengthsName  = "physics.strength"
	charactersName = "physics.character"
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
	// Characters are made with [Space.NewCharacter], and Broke is the event
	// "physics.broke". Both are nil on engine revision 1.
	Characters *ecs.Component[Character]
	Broke      *sim.Events[Break]

	world       *ecs.World
	state       *ecs.Resource[spaceState]
	shapes      *ecs.Lists[storedShape]
	points      *ecs.Lists[storedPoint]
	shapeReader shapeReader
	contacts    *ecs.Lists[contact]
	everyBody   *ecs.Query1[Body]
	everyJoint  *ecs.Query1[Joint]

	// Engine revision 1 has none of these.
	rest           *ecs.Resource[restState]
	islands        *ecs.Lists[island]
	strengths      *ecs.Component[strength]
	everyCharacter *ecs.Query1[Character]

	index   index // a cache, which changes no result
	stepper stepper
}

type spaceState struct {
	gravity  fixed.Vec2
	contacts ecs.List[contact] // of the bodies that are awake, in the order of their keys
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
	s.index.watch = watch{bodies: ecs.Watch(s.Bodies), joints: ecs.Watch(s.Joints), epoch: w.Epoch()}
	s.everyBody, s.everyJoint = ecs.NewQuery1(s.Bodies), ecs.NewQuery1(s.Joints)
	if simulation.Version().Engine > 1 {
		s.Characters, s.Broke = ecs.Register[Character](w, charactersName), sim.RegisterEvents[Break](simulation, "physics.broke")
		s.rest, s.islands = ecs.RegisterResource(w, restName, restState{}), ecs.RegisterLists[island](w, islandsName)
		s.strengths, s.everyCharacter = ecs.Register[strength](w, strengthsName), ecs.NewQuery1(s.Characters)
		s.stepper.setUp(s)
		simulation.AddMigration(sim.Migration{Engine: 2, Run: s.leaveRevision1})
	}
	return s
}

func (s *Space) step(step *sim.Step) {
	if step.DT.Less(minTick) {
		return
	}
	if maxTick.Less(step.DT) {
		panic(guard.Finding{Err: refuse(fmt.Errorf("the game's time scaling makes this tick %v s long; keep it to %v s, and run more ticks to go faster", step.DT, maxTick))})
	}
	if s.onRevision1() {
		s.stepRevision1(step)
		return
	}
	s.stepper.step(step)
}
