package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/isotick/isotick/replay/checkpoint"
)

// checkpointSuffix follows the whole name of a recording.
const checkpointSuffix = ".chk"

// A checkpointFile is an open one. Its errors name it.
type checkpointFile struct {
	checkpoint.File
	input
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
		return fmt.Errorf("the checkpoints in %s belong to another recording than %s: %w; record it again with --checkpoints", file.Name, recording, err)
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
	return &checkpointFile{checkpoint.File{Reader: reader, Name: path}, file}, nil
}

// A comparison is the report on two series of checkpoints.
type comparison struct {
	*checkpoint.Comparison
	Divergence *divergence `json:"divergence,omitempty"`

	traceRNG bool
}

func (c *comparison) Flags(f *Flags) {
	f.BoolVar(&c.traceRNG, "trace-rng", false, "list both sides' random draws around the first that differs")
}

func (c *comparison) of(found *checkpoint.Comparison, err error) (Report, error) {
	if c.Comparison = found; found.Divergence != nil {
		c.Divergence = divergenceIn(found.Divergence)
	}
	if m := found.Mismatch; m != nil && m.FirstDraw != nil && !c.traceRNG {
		m.FirstDraw.Around = nil
	}
	if errors.As(err, new(checkpoint.Disagreement)) {
		err = WithStatus(Diverged, err)
	}
	return c, err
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
