package rules

// The order of a tick, after the humans' intents.
const (
	// DecisionPriority is when computer players send their intents.
	DecisionPriority = 10 * (iota + 1)
	spawnPhasePriority
	economyPriority
	attackPriority
	encirclementPriority
	transportPriority
	landingPriority
	portPriority
	traderPriority
	sightingPriority
	warshipPriority
	shellPriority
	factoryPriority
	trainPriority
	interceptorPriority
	bombPriority
	samPriority
	blastPriority
	structurePriority
	eliminationPriority
	alliancePriority
	victoryPriority
	careerPriority
)
