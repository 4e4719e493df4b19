package cli

import (
	"fmt"
	"strings"

	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/sim"
)

// checkpointSuffix follows the whole name of a recording.
const checkpointSuffix = ".chk"

// A checkpointFile is an open one. Its errors name it.
type checkpointFile struct {
	*checkpoint.Reader
	input
	path string
}

// openCheckpoints takes the path of the file, or of the recording beside it.
func (s *Shell) openCheckpoints(path string) (*checkpointFile, error) {
	if strings.HasSuffix(path, checkpointSuffix) || !exists(path+checkpointSuffix) && !isReplay(path) {
		return s.openCheckpointFile(path)
	}
	if err := s.checkOwner(path); err != nil {
		return nil, err
	}
	return s.openCheckpointFile(path + checkpointSuffix)
}

// checkOwner refuses checkpoints that an earlier recording left beside this one.
func (s *Shell) checkOwner(recording string) error {
	if !isReplay(recording) || !isRegularFile(recording+checkpointSuffix) {
		return nil
	}
	file, err := s.openCheckpointFile(recording + checkpointSuffix)
	if err != nil {
		return err
	}
	defer file.close()
	p, err := s.openReplay(recording)
	if err != nil {
		return inFile(recording, err)
	}
	defer p.close()
	if err := checkpoint.CheckOwner(file.Reader, p.Reader); err != nil {
		return fmt.Errorf("the checkpoints in %s belong to another recording than %s: %w; record it again with --checkpoints", file.path, recording, err)
	}
	return nil
}

func (s *Shell) openCheckpointFile(path string) (*checkpointFile, error) {
	if err := s.Reads(path); err != nil {
		return nil, err
	}
	if !exists(path) {
		return nil, fmt.Errorf("%s: there is no such file; \"run --record FILE --checkpoints\" writes one", path)
	}
	file, err := s.open(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	reader, err := checkpoint.NewReader(file)
	if err != nil {
		file.close()
		return nil, inFile(path, err)
	}
	return &checkpointFile{reader, file, path}, nil
}

func (f *checkpointFile) next() (*checkpoint.Checkpoint, error) {
	point, err := f.Next()
	return point, inFile(f.path, err)
}

// A comparison is the report on two series of checkpoints.
type comparison struct {
	Expected string `json:"expected"` // the two sides' files
	Actual   string `json:"actual"`
	Agreed   int    `json:"checkpoints"` // how many agree
	// LastAgreed is the tick of the last of those.
	LastAgreed *sim.Tick               `json:"last_agreed_tick"`
	Mismatch   *checkpoint.Mismatch    `json:"mismatch"`
	Origins    []checkpoint.Difference `json:"origin_differences,omitempty"`
	// Divergence is the first root hash of a replay that differs.
	Divergence *divergence `json:"divergence,omitempty"`

	traceRNG bool
}

func (c *comparison) flags(f *Flags) {
	f.BoolVar(&c.traceRNG, "trace-rng", false, "list both sides' random draws around the first that differs")
}

// compare takes two checkpoints of one tick, and fails if they differ.
func (c *comparison) compare(expected, actual *checkpoint.Checkpoint) error {
	m := checkpoint.Compare(expected, actual)
	if m == nil {
		c.Agreed, c.LastAgreed = c.Agreed+1, &expected.Tick
		return nil
	}
	if c.Mismatch = m; m.FirstDraw != nil && !c.traceRNG {
		m.FirstDraw.Around = nil
	}
	what := ""
	if m.OnlyDraws {
		what = ": the state agrees, but the random draws do not"
	}
	return WithStatus(Diverged, fmt.Errorf("%s and %s differ at the checkpoint of tick %d%s", c.Expected, c.Actual, m.Tick, what))
}

func (c *comparison) Print(p *Page) {
	if c.LastAgreed != nil {
		p.Line("Agreed at %s, up to tick %d.", Plural(c.Agreed, "checkpoint"), *c.LastAgreed)
	}
	if c.Divergence != nil {
		p.Line("The root hash first differs in tick %d.", c.Divergence.Tick)
	}
	if c.Mismatch == nil {
		return
	}
	c.printTable(p, fmt.Sprintf("AT TICK %d", c.Mismatch.Tick), c.Mismatch.Differences)
	if draw := c.Mismatch.FirstDraw; draw != nil {
		c.printTable(p, fmt.Sprintf("IN TICK %d", draw.Tick), draw.Around)
	}
	c.printTable(p, "AT THE START", c.Origins)
}

func (c *comparison) printTable(p *Page, title string, rows []checkpoint.Difference) {
	if len(rows) > 0 {
		p.Line("")
		p.Row(title, c.Expected, c.Actual)
	}
	for _, row := range rows {
		p.Row(row.What, row.Expected, row.Actual)
	}
}
