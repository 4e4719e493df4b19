package datafile

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// ProvenanceFormat is the version of the JSON of a [Provenance].
const ProvenanceFormat = 1

// A Provenance says what made a result, so that anyone can make it again. It holds no
// time and no host's name, so the same work gives the same bytes.
type Provenance struct {
	Format int `json:"isotick_provenance"`
	// Holds says what the result is, such as "a series of statistics".
	Holds   string  `json:"holds,omitempty"`
	Program Program `json:"program"`
	// Workers are the digests of any other programs that did runs of a sweep.
	Workers []string `json:"workers,omitempty"`

	Game   string `json:"game"`
	Rules  int    `json:"rules"`
	Engine int    `json:"engine"`
	// Seeds is the seed of a run, or those of a sweep, as in "1-100".
	Seeds string `json:"seeds"`
	// Options has every option, also those left at their defaults, except the ones in Varied.
	Options sim.Options `json:"options"`
	// Varied has the values of each option that a sweep varies.
	Varied map[string][]string `json:"varied,omitempty"`
	// Hypercube is the Latin hypercube that a sweep drew those values from, if it did.
	Hypercube *Hypercube `json:"hypercube,omitempty"`
	// Ticks is where the runs were told to stop, if they were.
	Ticks  *sim.Tick      `json:"ticks,omitempty"`
	Parent *replay.Parent `json:"branched_from,omitempty"`
	Inputs []Input        `json:"inputs"`
}

// A Hypercube is what a Latin hypercube was drawn from.
type Hypercube struct {
	Settings int               `json:"settings"`
	Seed     uint64            `json:"seed,string"`
	Ranges   map[string]string `json:"ranges"`
}

// A Program is one build. Its fields are empty where the build does not say.
type Program struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"` // of its executable
	Module string `json:"module"` // the main one, with its version
	// Revision is the commit that it was built from, and "+dirty" if it had other changes.
	Revision string `json:"revision,omitempty"`
	Isotick  string `json:"isotick"`
	Go       string `json:"go"` // with the platform
}

// An Input is something that a run read.
type Input struct {
	Kind   string `json:"kind"` // "asset", "save", "script" or "design"
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

// ProvenanceOf describes a match. It knows of its assets, but of no other file.
func ProvenanceOf(m *isotick.Session) Provenance {
	s := m.Sim
	p := Provenance{
		Format: ProvenanceFormat, Program: ThisProgram(), Game: s.Game(), Rules: s.Version().Rules, Engine: s.Version().Engine,
		Seeds: fmt.Sprint(s.Seed()), Options: s.Reader().Options(), Parent: m.Parent(), Inputs: []Input{},
	}
	for _, part := range s.World.Reader().Parts() {
		if part.Kind == ecs.KindAsset {
			p.Inputs = append(p.Inputs, Input{"asset", part.Name, fmt.Sprintf("%x", part.Digest)})
		}
	}
	return p
}

// FileInput describes a file. Its digest is empty if it cannot be read again, as a pipe cannot.
func FileInput(kind, path string) Input { return Input{kind, filepath.Base(path), digestOf(path)} }

func digestOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

var (
	thisProgram  Program
	describeOnce sync.Once
)

// ThisProgram describes the program that is running.
func ThisProgram() Program {
	describeOnce.Do(func() {
		path, _ := os.Executable() // without one, the digest is empty
		thisProgram = Program{
			Name: strings.TrimSuffix(filepath.Base(path), ".exe"), SHA256: digestOf(path),
			Go: runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH,
		}
		if info, ok := debug.ReadBuildInfo(); ok {
			thisProgram.read(info)
		}
	})
	return thisProgram
}

func (p *Program) read(info *debug.BuildInfo) {
	p.Module = strings.TrimSpace(info.Main.Path + " " + info.Main.Version)
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path == "github.com/isotick/isotick" {
			if p.Isotick = module.Version; module.Replace != nil {
				p.Isotick = module.Replace.Version
			}
		}
	}
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			p.Revision = setting.Value + p.Revision
		case setting.Key == "vcs.modified" && setting.Value == "true":
			p.Revision += "+dirty"
		}
	}
}
