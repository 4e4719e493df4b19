package physics

// Changing any of these changes results, and so needs an engine revision.

// Distances, in metres.
const (
	foresee = 0.02 // shapes this close get a constraint, in case they are pushed together
	slop    = 5e-3 // shapes that touch go on doing so until they are this far apart
	grazing = 5e-4 // shapes this close touch
	closed  = 1e-4 // how near a search for an impact comes to it
)

// Contacts and joints are damped springs.
const (
	contactHertz   = 30 // doubled against what cannot give way
	contactDamping = 10
	jointHertz     = 60
	jointDamping   = 2
	targetHertz    = 5 // of a mouse or servo joint without a spring

	pushSpeed = 3 // m/s: the fastest that overlap is undone
)

// Impacts.
const (
	hitSpeed = 1 // m/s: a slower meeting is not reported
	// Shapes bounce if they meet faster than gravity and forces make them in this many
	// ticks, but always from hitSpeed, and never below leastBounce, in m/s.
	bounceTicks = 6
	leastBounce = 0.02

	// A one-way shape stops what meets it within 60° of its direction.
	oneWayCosine = 0.5
)

// Sleep.
const (
	stillSpeed  = 2e-5 // m/s: what rounding leaves of the speed of a body that is held
	settleSpeed = 4e-3 // m/s: a slower body is coming to rest if it is slowing
	settleTime  = 2    // s: in how long it must be due to stop
	sleepDelay  = 0.5  // s
)
