package netplay

import "time"

// The sizes that a transport must carry.
const (
	// MaxDatagram is the longest packet that is not [Packet.Reliable].
	MaxDatagram = 1000
	// MaxClientPacket is the longest packet that a client sends.
	MaxClientPacket = 20 << 10
	// MaxRelayPacket is the longest packet that a relay sends.
	MaxRelayPacket = 128 << 10
)

// What one peer can make another hold.
const (
	maxInputBytes    = 128 // of all the seats of one client together
	maxLocalPlayers  = 8
	maxTextBytes     = 1024
	maxNameBytes     = 256
	maxClaimBytes    = 16 << 10
	maxStateBytes    = 256 << 20 // of a snapshot, unpacked
	maxLongBytes     = 64 << 20  // of a message that travels in parts
	defaultSnapshot  = 16 << 20  // packed
	maxHistoryBytes  = 32 << 20  // of the ticks that a relay keeps
	maxTurnsAhead    = 2048      // sent to a client beyond those it has reported on
	maxInputsAhead   = 256       // ticks beyond the last that was closed
	maxInputCopies   = 7         // in one datagram
	maxHashesAtOnce  = 1024
	maxCommandsAhead = 256      // of one seat, not yet in a tick
	maxBundles       = 4        // in one match
	maxRepairs       = 5        // of one client within repairMemory
	maxRepeats       = 1        // desyncs of one client that show its build to differ
	maxJSONBytes     = 16 << 10 // of a browser's input or command
	maxWaitingScenes = 256      // at a client; any more are shown early
	maxNews          = 256      // sounds or refusals in a frame
	maxFallbacks     = 16
	refereeCatchUp   = 64 // ticks in one update
)

// A client refuses commands beyond a rate, and the relay makes any beyond it wait.
const (
	commandOverhead    = 32 // bytes that each counts for beyond its own
	zerosPerByte       = 32 // of a command's full size, that count as one more byte
	commandBytesPerSec = 64 << 10
	commandsPerSec     = 400
	commandBurst       = time.Second // of those rates, at once
	commandBytesInTurn = 32 << 10    // of all seats together
)

// Times.
const (
	defaultTimeout  = 10 * time.Second       // of silence, until a link counts as lost
	heartbeat       = 100 * time.Millisecond // the longest between two datagrams
	countdown       = 500 * time.Millisecond // before the clock starts, so that inputs can arrive
	gatherPatience  = 10 * time.Second       // for players who still load at the start
	votePatience    = 5 * time.Second        // for the hashes of the slower players
	endPatience     = 10 * time.Second       // for the last hashes and claims
	uploadPatience  = 30 * time.Second       // for a snapshot or evidence
	loadPatience    = 2 * time.Minute        // for a client to get a state
	maxLag          = 20 * time.Second       // of a client's stepping behind the clock
	maxOversleep    = time.Second            // of a relay; the clock skips the rest
	maxReplayed     = 10 * time.Second       // of ticks that a joiner steps in place of a snapshot
	snapshotRefresh = 2 * time.Minute
	sceneRefresh    = 30 * time.Second // the same in an authoritative match, whose restart must step the ticks since
	sceneWindow     = 2 * time.Second  // of scenes that a client has not acknowledged
	storePatience   = time.Second      // of ticks that wait to be stored, until the clock stops
	returnPatience  = 3 * time.Second  // for the other players of a restored match
	refereePause    = 10 * time.Second // after a referee could not be set up
	measureInterval = 5 * time.Second  // of the size of its state
	snapshotPause   = time.Second      // between two requests
	repairMemory    = time.Minute
	flushInterval   = 800 * time.Millisecond // of the relay's replay
)
