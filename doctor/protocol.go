package doctor

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

const (
	protocolVersion = 1
	// A frame's first line starts with the marker. Other lines are a game's own
	// printing, and are skipped.
	frameMarker = "\x1eisotick-doctor "

	maxMessageBytes = 64 << 20
	maxDataBytes    = 1 << 30
)

// The operations that a request can ask for.
const (
	opOpen   = "open"
	opLoad   = "load"
	opPlay   = "play"
	opTrace  = "trace"
	opState  = "state"
	opMark   = "mark"
	opRewind = "rewind"
)

type request struct {
	Op        string     `json:"op"`
	Variation variation  `json:"variation,omitzero"`
	Until     sim.Tick   `json:"until,omitzero"`
	Budget    int64      `json:"budget_ns,omitzero"`
	Repeats   int        `json:"repeats,omitzero"`
	Every     sim.Tick   `json:"every,omitzero"`
	Also      []sim.Tick `json:"also,omitzero"`
	Layouts   bool       `json:"layouts,omitzero"`
	Again     bool       `json:"again,omitzero"`
	Hash      ecs.Hash   `json:"hash,omitzero"`
}

// appliesTo reports whether a request to play disturbs a tick as its variation says.
func (r *request) appliesTo(tick sim.Tick) bool {
	return r.Every <= 1 || tick%r.Every == 0 || slices.Contains(r.Also, tick)
}

type reply struct {
	// Busy says only that the probe is alive; the real reply follows.
	Busy  bool   `json:"busy,omitzero"`
	Error string `json:"error,omitzero"`

	Platform string                 `json:"platform,omitzero"`
	Refusal  *refusal               `json:"refusal,omitzero"`
	Hash     ecs.Hash               `json:"hash,omitzero"`
	Spent    int64                  `json:"spent_ns,omitzero"`
	Overhead int64                  `json:"overhead_ns,omitzero"`
	Layouts  []replay.NamedLayout   `json:"layouts,omitzero"`
	After    [otherMatches]sim.Tick `json:"after,omitzero"`
	Rare     []rarity               `json:"rare,omitzero"`
	Failure  *failure               `json:"failure,omitzero"`
	Orders   []draws.Order          `json:"draw_orders,omitzero"`
	Trace    *trace                 `json:"trace,omitzero"`
}

// A refusal says why a build cannot play a replay at all.
type refusal struct {
	Cause  Cause  `json:"cause"`
	Asset  string `json:"asset,omitzero"`
	Reason string `json:"reason"`
}

// writeFrame sends a message, and the bytes that go with it.
func writeFrame(to io.Writer, message any, data []byte) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	head := fmt.Appendf(nil, "\n%s%d %d %d\n%s", frameMarker, protocolVersion, len(text), len(data), text)
	if _, err = to.Write(head); err == nil && len(data) > 0 {
		_, err = to.Write(data)
	}
	return err
}

// readFrame decodes the next frame's message and returns its bytes. What comes
// before the frame goes to noise. The error is io.EOF if no frame follows.
func readFrame(from *bufio.Reader, noise io.Writer, message any) ([]byte, error) {
	line, err := findFrame(from, noise)
	if err != nil {
		return nil, err
	}
	var version int
	var textSize, dataSize int64
	switch n, _ := fmt.Sscanf(line, "%d %d %d", &version, &textSize, &dataSize); {
	case n > 0 && version != protocolVersion:
		return nil, fmt.Errorf("it speaks version %d of the doctor's protocol, but this build speaks version %d; "+
			"build both with one release of Isotick", version, protocolVersion)
	case n != 3 || textSize < 0 || dataSize < 0:
		return nil, fmt.Errorf("it sent the malformed frame %.60q", line)
	case textSize > maxMessageBytes || dataSize > maxDataBytes:
		return nil, fmt.Errorf("it announced a message of %d bytes with %d of data, but the limits are %d and %d",
			textSize, dataSize, maxMessageBytes, maxDataBytes)
	}
	frame, err := readExactly(from, textSize+dataSize)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(frame[:textSize], message); err != nil {
		return nil, fmt.Errorf("it sent a malformed message: %w", err)
	}
	return frame[textSize:], nil
}

func findFrame(from *bufio.Reader, noise io.Writer) (string, error) {
	for {
		line, err := from.ReadSlice('\n')
		if rest, ok := bytes.CutPrefix(line, []byte(frameMarker)); ok && err == nil {
			return string(bytes.TrimSpace(rest)), nil
		}
		if len(bytes.TrimSpace(line)) > 0 {
			_, _ = noise.Write(line) // it is kept only to explain an error
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return "", err
		}
	}
}

// readExactly takes memory as the bytes arrive, not as they are announced.
func readExactly(from io.Reader, size int64) ([]byte, error) {
	const trusted = 16 << 20
	frame := bytes.NewBuffer(make([]byte, 0, min(size, trusted)+bytes.MinRead))
	if _, err := io.CopyN(frame, from, size); err != nil {
		return nil, fmt.Errorf("a frame is cut short: %w", err)
	}
	return frame.Bytes(), nil
}

// The outcome of a tick is the root hash after it, or one of these.
const (
	unknownOutcome ecs.Hash = 0
	brokenOutcome           = ^ecs.Hash(0) // the step broke off
)

const outcomeBytes = 8

// departs reports whether an outcome is not the one that was expected.
func departs(expected, actual ecs.Hash) bool {
	return expected != actual && (expected != unknownOutcome || actual == brokenOutcome)
}

func packOutcomes(outcomes []ecs.Hash) []byte {
	data := make([]byte, 0, len(outcomes)*outcomeBytes)
	for _, outcome := range outcomes {
		data = binary.LittleEndian.AppendUint64(data, uint64(outcome))
	}
	return data
}

func unpackOutcomes(data []byte) []ecs.Hash {
	outcomes := make([]ecs.Hash, len(data)/outcomeBytes)
	for i := range outcomes {
		outcomes[i] = ecs.Hash(binary.LittleEndian.Uint64(data[i*outcomeBytes:]))
	}
	return outcomes
}
