package kernel

//isotick:allow-floats every product is rounded before it is used, so all platforms agree

// The generator reads the offsets of fields from this file, which therefore
// imports nothing.

// Lanes is how many constraints or bodies a batch holds.
const Lanes = 16

// Never is a distance that no step covers. It stands for a contact point or a
// joint limit that does not exist.
const Never = 1e9

// Closed is the gap, in metres, below which a contact point counts as touching when it
// relaxes. One that is farther off, and bears no load, keeps its speed until it gets there.
const Closed = 1e-4

// The speed limit, in m/s, and the most that one constraint changes a speed by in
// one sub-step.
const (
	MaxSpeed = 400
	MaxJolt  = 100_000
)

// Numbers holds one number for each lane of a batch.
type Numbers [Lanes]float32

// Indexes holds one index into a table of the [Env] for each lane of a batch.
type Indexes [Lanes]int32

// An Env is what all batches of a step share. Its tables of bodies have one length,
// and their entry 0 stands for every body that is still. Entry 0 of Records is
// for lanes that are not in use.
type Env struct {
	Velocities []Motion
	Travels    []Motion // how far each body has gone since the step began
	Traits     []Traits
	Records    []Record

	H, PerH float32 // the length of a sub-step, and its inverse
	// Overlap between two dynamic bodies is undone as by the Yielding spring, and
	// any other as by the Firm one.
	Yielding, Firm Cushion
	PushSpeed      float32 // the fastest that overlap is undone
	Stop           Softness
}

// A Motion is a velocity, or a change of position.
type Motion struct{ X, Y, Turn, _ float32 }

// Traits are the constants of a body in one step.
type Traits struct {
	GainX, GainY, GainTurn float32 // from gravity and forces, in each sub-step
	SpinLimit              float32
	Keep, KeepTurn         float32 // the share of its speeds that damping leaves
	InverseMass            float32
	Lever                  float32 // mass over inertia
}

// A Cushion is the damped spring of a contact.
type Cushion struct {
	Rate float32 // speed per metre of overlap
	Give float32 // the speed that a unit of speed's worth of impulse lets through
}

// A Softness is one implicit step of a damped spring.
type Softness struct {
	Keep float32 // the share of the rigid impulse that acts
	Pull float32 // speed per unit of error, times Keep
}

// A Record is one contact, as the narrow phase hands it to the solver.
//
// Here and in the batches, an arm is the speed along a direction per unit of a
// body's spin. An impulse is measured by the change that it makes to the relative
// velocity of the two centres, so only ratios of mass reach the kernels.
type Record struct {
	NormalX, NormalY float32
	Friction         float32
	Belt             float32 // the sliding speed that friction aims at
	First            Spot
	TangentArmA      float32
	Second           Spot
	TangentArmB      float32
	Impulses         [3]float32 // of the two points, and of friction
	// Give scales the cushion's on the way in. On the way out it is the greatest
	// load of any sub-step.
	Give float32
}

// A Spot is one point of a [Record].
type Spot struct{ ArmA, ArmB, Gap float32 }

// Bodies is a batch of bodies.
type Bodies struct{ Index Indexes }

// Ends is the two bodies of each constraint in a batch.
type Ends struct {
	A, B           Indexes
	ShareA, ShareB Numbers // of a change in their relative velocity
	LeverA, LeverB Numbers // change of spin per unit of impulse and of arm
}

// Contacts is a batch of contacts. Vector kernels need them to share no dynamic body.
type Contacts struct {
	Record Indexes
	Ends
	NormalX, NormalY Numbers
	Points           [2]Point
	// Both points lie on one tangent, so one row does for their friction.
	Tangent        Row
	Friction, Belt Numbers
	Coupling       Numbers // one point's change of speed per unit of the other's impulse
	Rate, Keep     Numbers // of the cushion
	Peak           Numbers
}

// A Point is one of a contact's two.
type Point struct {
	Row
	Start, Gap Numbers // the gap when the step began, and now
}

// A Row constrains two bodies along one direction.
type Row struct {
	ArmA, ArmB Numbers
	Mass       Numbers // the impulse that changes the speed by one unit
	Impulse    Numbers
}

// Hinges is a batch of the commonest joint, which only holds two points together. It takes
// a third of the memory and of the time of [Joints].
type Hinges struct {
	Ends
	AnchorA, AnchorB Vectors // from the centres, when the step began
	Apart, Error     Vectors // from anchor to anchor then, and now
	AlongX, AlongY   Row
	Coupling         Numbers // the mass between those two
}

// Joints is a batch of joints. Every kind is two locked axes and a free one, taken
// from three: along a direction, across it, and turning.
type Joints struct {
	Ends
	// The first locked axis is across. If Linear, the free one is along and the
	// second locked one is turning; otherwise those two change places.
	Locked [2]Axis
	Free   Axis
	// Inverse is the mass of the locked axes: of each, and then between them.
	Inverse             [3]Numbers
	FreeMass, MotorMass Numbers

	Impulses            JointImpulses
	Hold, Spring        Springs // on the locked axes and on the free one
	Rest, Low, High     Numbers // values of the free axis
	MotorSpeed          Numbers
	MaxHold, MaxSpring  Numbers
	MaxMotor            Numbers
	AnchorA, AnchorB    Vectors // from the centres, when the step began
	Apart, Direction    Vectors // from anchor to anchor then, and the direction of "along"
	Angle               Numbers // between the bodies then
	Linear              Numbers // this and the rest are 0 or 1
	Slides              Numbers // the direction turns with body A
	Aims                Numbers // the direction is from anchor to anchor
	Rolls               Numbers // the motor acts on the second locked axis
	HasFirst, HasSecond Numbers
}

// Vectors holds one vector for each lane of a batch.
type Vectors struct{ X, Y Numbers }

// An Axis is one way in which two bodies can move against each other.
type Axis struct {
	X, Y       Numbers // zero for turning
	ArmA, ArmB Numbers
	Value      Numbers // how far they have moved that way
}

// JointImpulses are what each part of a joint has applied.
type JointImpulses struct {
	Locked                   [2]Numbers
	Motor, Spring, Low, High Numbers
}

// Springs is a [Softness] for each lane, while pushing and while relaxing. A real
// spring is the same in both, and a rigid axis only keeps its speed at zero in the second.
type Springs struct{ Keep, Pull [2]Numbers }
