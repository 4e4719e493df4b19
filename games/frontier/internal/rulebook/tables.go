package rulebook

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// Start is how a match begins.
var Start = struct {
	SpawnPhase, Immunity sim.Tick
	Radius               int32 // of the land that a pick claims
	Spacing              int32 // between random spawns, Manhattan
	NationRadius         int32 // around a nation's place on the map
}{SpawnPhase: 300, Immunity: 50, Radius: 4, Spacing: 30, NationRadius: 25}

// Victory is how a match ends.
var Victory = struct {
	Interval, TimeLimit  sim.Tick
	Percent, TeamPercent int64 // of the land without fallout; a winner has more
}{Interval: 10, TimeLimit: 170 * TicksPerMinute, Percent: 80, TeamPercent: 95}

// The tick rate.
const (
	TicksPerSecond = 10
	TicksPerMinute = 60 * TicksPerSecond
)

// A Profile is what sets one kind of player apart.
type Profile struct {
	Troops       int64 // at the start
	Cap, Growth  fixed.Num
	Income       int64     // gold a tick
	AttackOneIn  int64     // the default share of an attack
	LootPercent  int64     // of its gold that a conqueror gains
	Quick, Slow  int32     // the range of ticks between a computer player's decisions
	FreeLandLoss fixed.Num // the share of the ground's loss that free land costs
}

// The profiles: troops, cap, growth, income, attack, loot, quick, slow, free land.
var (
	Humans = Profile{25_000, num("1"), num("1"), 100, 5, 50, 0, 0, num("0.2")}
	Bots   = Profile{10_000, fixed.Ratio(1, 3), num("0.5"), 50, 20, 100, 40, 79, num("0.1")}

	Nations = [state.Difficulties]Profile{
		state.Easy:       {12_500, num("0.5"), num("0.9"), 100, 5, 100, 65, 99, num("0.2")},
		state.Medium:     {18_750, num("0.75"), num("0.95"), 100, 5, 100, 55, 69, num("0.2")},
		state.Hard:       {25_000, num("1"), num("1"), 100, 5, 100, 45, 59, num("0.2")},
		state.Impossible: {31_250, num("1.25"), num("1.05"), 100, 5, 100, 30, 49, num("0.2")},
	}
)

// Population is how troops grow; see [Cap] and [Growth].
var Population = struct {
	Base, PerTile, PerCityLevel, PerFactoryLevel int64
	TileExponent                                 fixed.Num
	GrowthBase, GrowthDivisor                    int64
	GrowthExponent                               fixed.Num
	// Limit bounds a cap and an attack, so that their sums fit a fixed.Num.
	Limit int64
}{
	Base: 100_000, PerTile: 2000, PerCityLevel: 250_000, PerFactoryLevel: 10, TileExponent: num("0.6"),
	GrowthBase: 10, GrowthDivisor: 4, GrowthExponent: num("0.73"),
	Limit: 1_000_000_000,
}

// A Ground is how hard a tile is to take.
type Ground struct{ Loss, Slowness fixed.Num }

// Grounds describes plains, highland and mountains.
var Grounds = [...]struct {
	Ground
	HalfWeights int32 // twice the weight that puts a tile later in a front
}{
	{Ground{num("80"), num("16.5")}, 2},
	{Ground{num("100"), num("20")}, 3},
	{Ground{num("120"), num("25")}, 4},
}

// A Span is the bounds of a clamp.
type Span struct{ Low, High fixed.Num }

// Combat is how attacks advance; see [Terms].
var Combat = struct {
	DelayLow, DelayHigh int32 // the range of a front tile's random delay
	WidthJitter         int32 // the most that is added to a front's width

	FreeBudget, FreeCostScale int64
	FreeCost                  Span

	Budget, PaceScale, DragDivisor int64
	Pace, Drag, Odds               Span
	OddsLoss, DensityLoss          fixed.Num

	// A huge defender is softer, and a huge attacker loses less and is faster.
	SoftFloor                        fixed.Num
	SoftMiddle, SoftWidth, HugeTiles int64
	HugeCost, HugeLoss               fixed.Num // exponents

	Post, Bot, Traitor Ground // factors
	PostRange          int32
	Fallout            Span // the factor when all land, and when none, is under it

	RetreatTime        sim.Tick
	RetreatLossPercent int64
	LastStand          int32 // a defender with fewer tiles is conquered

	EncirclementInterval sim.Tick
}{
	DelayLow: 10, DelayHigh: 16, WidthJitter: 4,

	FreeBudget: 2, FreeCostScale: 2000, FreeCost: Span{num("5"), num("100")},

	Budget: 3, PaceScale: 10, DragDivisor: 5,
	Pace: Span{num("0.01"), num("0.5")}, Drag: Span{num("0.2"), num("1.5")}, Odds: Span{num("0.6"), num("2")},
	OddsLoss: num("0.48"), DensityLoss: num("0.0052"),

	SoftFloor: num("0.7"), SoftMiddle: 150_000, SoftWidth: 50_000, HugeTiles: 100_000,
	HugeCost: num("0.6"), HugeLoss: num("0.35"),

	Post: Ground{num("5"), num("3")}, Bot: Ground{num("0.7"), num("1")}, Traitor: Ground{num("0.5"), num("0.8")},
	PostRange: 30, Fallout: Span{num("3"), num("5")},

	RetreatTime: 20, RetreatLossPercent: 25, LastStand: 100,
	EncirclementInterval: 20,
}

// Expansion is the order in which free land falls; see [ExpansionDelay].
var Expansion = struct {
	// Steps is how far a tile lies ahead of the front, by how many of its neighbours the
	// attacker holds. A tile with two is on a diagonal front, which must advance as fast as
	// a straight one.
	Steps [5]int32
}{Steps: [...]int32{1: 20, 2: 12, 3: 6, 4: 0}}

// An Item is what something costs and, for a bomb, what it does.
type Item struct {
	// The price of the first is Price. Each further one costs twice as much if
	// Doubles, and else Rise more, up to MaxPrice.
	Price, Rise, MaxPrice int64
	Doubles               bool
	BuildTime             sim.Tick

	Inner, Outer       int32 // the radii of the blast
	Speed, SpeedSpread int64
}

// Items is indexed by state.Item.
var Items = [state.Items]Item{
	state.City:         {Price: 125_000, Doubles: true, MaxPrice: 1_000_000, BuildTime: 20},
	state.Port:         {Price: 125_000, Doubles: true, MaxPrice: 1_000_000, BuildTime: 50},
	state.Factory:      {Price: 125_000, Doubles: true, MaxPrice: 1_000_000, BuildTime: 20},
	state.DefencePost:  {Price: 50_000, Rise: 50_000, MaxPrice: 250_000, BuildTime: 50},
	state.Silo:         {Price: 1_000_000, MaxPrice: 1_000_000, BuildTime: 100},
	state.SAM:          {Price: 1_500_000, Rise: 1_500_000, MaxPrice: 3_000_000, BuildTime: 300},
	state.WarshipItem:  {Price: 250_000, Rise: 250_000, MaxPrice: 1_000_000},
	state.AtomBomb:     {Price: 750_000, MaxPrice: 750_000, Inner: 12, Outer: 30, Speed: 10},
	state.HydrogenBomb: {Price: 5_000_000, MaxPrice: 5_000_000, Inner: 80, Outer: 100, Speed: 10},
	state.MIRV:         {Price: 25_000_000, Rise: 15_000_000, MaxPrice: 1 << 62, Speed: 15},
	state.Warhead:      {Inner: 12, Outer: 18, Speed: 22, SpeedSpread: 4},
}

// Construction is where structures may stand and how they are removed.
var Construction = struct {
	DemolitionTime, DemolitionCooldown sim.Tick
	Spacing                            int32
	ShoreReach                         int32 // how far a port is moved to find a shore
}{DemolitionTime: 300, DemolitionCooldown: 300, Spacing: 15, ShoreReach: 20}

// Transports is how troops cross water.
var Transports = struct {
	OneIn, RecallLossPercent int64
	Limit, Speed             int32
	Reach                    int32 // from the click to the landing
}{OneIn: 5, RecallLossPercent: 25, Limit: 3, Speed: 1, Reach: 50}

// Trade is how ports earn gold; see [TradeOdds] and [TradeIncome].
var Trade = struct {
	Interval                      sim.Tick
	Odds, CrowdMiddle, CrowdWidth int64
	Bonus, BonusMiddle, PerTile   int64
	BonusSlope                    fixed.Num
	Speed                         int32
	FarPort                       int32    // from here on, a port may gain weight
	Shelter                       sim.Tick // how long coastal water protects a ship
}{
	Interval: 10, Odds: 100, CrowdMiddle: 400, CrowdWidth: 50,
	Bonus: 75_000, BonusMiddle: 300, PerTile: 50, BonusSlope: num("0.03"),
	Speed: 1, FarPort: 300, Shelter: 20,
}

// Warships is how they fight.
var Warships = struct {
	Reload                                   sim.Tick
	Health, PatrolRadius, Sight              int32
	Speed, PursuitSpeed, CaptureRange        int32
	ShellSpeed                               int32
	Damage, DamageStep, DamageSteps          int32
	Repair, RepairRange                      int32
	DockRepair, DockPercent                  int32 // by port level; the health at which it withdraws
	Ranks, RankPercent                       int32
	RankMerit                                int32 // what a rank takes; the next three are what earns it
	WarshipMerit, TransportMerit, PrizeMerit int32
}{
	Reload: 20, Health: 1000, PatrolRadius: 100, Sight: 130,
	Speed: 1, PursuitSpeed: 2, CaptureRange: 5,
	ShellSpeed: 3, Damage: 200, DamageStep: 25, DamageSteps: 4,
	Repair: 1, RepairRange: 150, DockRepair: 5, DockPercent: 75,
	Ranks: 3, RankPercent: 20, RankMerit: 50, WarshipMerit: 50, TransportMerit: 5, PrizeMerit: 2,
}

// Rail is how track is laid and trains pay; see [Fare].
var Rail = struct {
	Headway                         sim.Tick // the least time between a factory's trains
	Odds, OddsBase                  int64    // one chance in Odds×(factories + OddsBase)
	OwnFare, ForeignFare, AllyFare  int64
	FullFares, FareDrop, LowestFare int64
	Range, MaxTrack                 int32
	NewTracks                       int32 // the most that a new station lays
	Detour                          int32 // none is laid to a station this few tracks away
	Cars, Speed                     int32
	BridgeCost                      uint8 // of track over coastal water and rivers, against 1 on land
}{
	Headway: 10, Odds: 15, OddsBase: 10,
	OwnFare: 10_000, ForeignFare: 25_000, AllyFare: 35_000, FullFares: 10, FareDrop: 5000, LowestFare: 5000,
	Range: 110, MaxTrack: 155, NewTracks: 3, Detour: 3, Cars: 5, Speed: 2, BridgeCost: 4,
}

// Missiles is how bombs fly, kill and are shot down.
var Missiles = struct {
	Reload           sim.Tick
	InterceptorSpeed int64
	ArcOneIn, ArcLow int64 // a bomb rises by a share of the distance, and at least ArcLow
	TroopLoss        int64 // each tile lost kills TroopLoss/(tiles remaining) of a force

	WarheadKills, WarheadSlope int64
	WarheadSpares              fixed.Num // a share of the cap

	Warheads, WarheadRange, WarheadSpacing int32
	SplitHeight                            int32 // how far from its aim a MIRV splits
	SAMRange, SAMShortfall, SAMLevels      int32 // see [SAMRange]
	Exposure                               int32 // a bomb is vulnerable this near its silo or aim
	BetrayalTiles                          int32
}{
	Reload: 90, InterceptorSpeed: 12, ArcOneIn: 6, ArcLow: 25, TroopLoss: 5,
	WarheadKills: 500, WarheadSlope: 2, WarheadSpares: num("0.03"),
	Warheads: 350, WarheadRange: 1500, WarheadSpacing: 55, SplitHeight: 400,
	SAMRange: 150, SAMShortfall: 480, SAMLevels: 5, Exposure: 150, BetrayalTiles: 100,
}

// Diplomacy is how players deal with each other.
var Diplomacy = struct {
	RequestTime, RequestCooldown           sim.Tick
	AllianceTime, ExtensionPrompt          sim.Tick
	TraitorTime                            sim.Tick
	EmbargoTime, EmbargoAllCooldown        sim.Tick
	DonationCooldown                       sim.Tick
	ChatCooldown, EmojiTime, EmojiCooldown sim.Tick
	MarkTime, MarkCooldown                 sim.Tick
	DonationOneIn                          int64
	SizeableOneIn                          int64 // the share of the recipient's cap that earns Gift

	// Relations, and what changes them.
	Fade                                    fixed.Num
	Limit, Friendly, Hostile                int32
	Attack                                  [state.Difficulties]int32
	Bomb, Betrayal, Witness, Alliance, Gift int32
}{
	RequestTime: 200, RequestCooldown: 300, AllianceTime: 3000, ExtensionPrompt: 300, TraitorTime: 300,
	EmbargoTime: 3000, EmbargoAllCooldown: 100, DonationCooldown: 100,
	ChatCooldown: 30, EmojiTime: 50, EmojiCooldown: 50, MarkTime: 100, MarkCooldown: 150,
	DonationOneIn: 3, SizeableOneIn: 20,

	Fade: num("0.05"), Limit: 100, Friendly: 50, Hostile: -50,
	Attack: [...]int32{-60, -70, -80, -100},
	Bomb:   -100, Betrayal: -100, Witness: -40, Alliance: 100, Gift: 50,
}

// Friends is how weapons treat allies.
var Friends = struct {
	Grace sim.Tick // how long a new alliance has bombs refused that would betray it
}{Grace: 10}

// Effort bounds the searches whose outcome is part of the rules.
var Effort = struct {
	// A front is counted afresh this often. In between, its width follows the
	// attack's own gains and misses what other attacks do to it.
	RecountInterval sim.Tick
	HuntInterval    sim.Tick // how often warships look for trade ships
	// How many tiles are tried for a random spawn, a nation's spawn and each warhead.
	Spawns, Homelands, Aims int32
	// The step limits of a ship's route that is not worth a long way round, and of track.
	LocalRoute, Track int32
}{RecountInterval: 20, HuntInterval: 5, Spawns: 100, Homelands: 50, Aims: 6, LocalRoute: 150, Track: 3000}
