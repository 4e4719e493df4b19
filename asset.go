package isotick

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
)

// An Asset says where some constant bytes come from. Setup finds them in
// [sim.Config.Assets]. It needs an Option, or else BuiltIn or Load.
type Asset struct {
	Name string
	// Since is the first version of the rules that has it; 0 means all.
	Since int

	// Option is a text option whose value is the name of a file. A new match reads that
	// file from the disk if it is there, and else from Files. A replay holds the asset,
	// unless Files gives the same bytes.
	Option *sim.Option[string]
	// Files are those that are built into the program, usually by go:embed.
	Files fs.FS
	// Read makes the asset from the named file, and from any others that it refers to.
	// table.Pack is such a function. Without one, the asset is the file's bytes.
	Read func(files fs.FS, name string) ([]byte, error)

	// BuiltIn returns the bytes if the program itself has those that the
	// config asks for, and else nil. It reads no files, since a replay from
	// anyone may be the one asking. A replay holds only their digest.
	BuiltIn func(sim.Config) ([]byte, error)
	// Load reads the bytes when they are not built in. A replay holds them.
	// They must not depend on the seed, since a sweep loads them once for all.
	// With an Option, it takes the place of reading from the disk.
	Load func(sim.Config) ([]byte, error)
}

func (a *Asset) get(config sim.Config, mayLoad bool) (data []byte, builtIn bool, err error) {
	defer guard.Catch(&err, fmt.Sprintf("loading asset %q, before the first tick", a.Name))
	if data, ok := config.Assets[a.Name]; ok {
		return data, false, nil
	}
	if mayLoad && a.Load == nil && a.Option != nil && onDisk(a.Option.In(config.Options)) {
		if data, err = a.fromDisk(a.Option.In(config.Options)); err != nil {
			return nil, false, err
		}
		own, err := a.builtIn(config)
		return data, err == nil && own != nil && bytes.Equal(own, data), nil
	}
	if data, err := a.builtIn(config); data != nil || err != nil {
		return data, true, err
	}
	if a.Load == nil || !mayLoad {
		return nil, false, a.missing(config, mayLoad)
	}
	data, err = a.Load(config)
	return data, false, err
}

func (a *Asset) builtIn(config sim.Config) ([]byte, error) {
	if a.Option != nil && a.Files != nil {
		name := a.Option.In(config.Options)
		if info, err := fs.Stat(a.Files, name); err == nil && !info.IsDir() {
			return a.read(a.Files, name)
		}
	}
	if a.BuiltIn == nil {
		return nil, nil
	}
	return a.BuiltIn(config)
}

func (a *Asset) read(files fs.FS, name string) ([]byte, error) {
	read := a.Read
	if read == nil {
		read = fs.ReadFile
	}
	data, err := read(files, name)
	if data == nil && err == nil {
		data = []byte{} // nil means that it is not built in
	}
	return data, err
}

func onDisk(name string) bool {
	if runtime.GOOS == "js" {
		return false
	}
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// fromDisk gives Read the whole volume, since a file may refer to "../tiles.tsx".
func (a *Asset) fromDisk(name string) ([]byte, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	root := filepath.VolumeName(path) + string(filepath.Separator)
	inside := filepath.ToSlash(strings.TrimPrefix(path, root))
	data, err := a.read(os.DirFS(root), inside)
	if err != nil {
		return nil, errors.New(strings.ReplaceAll(err.Error(), inside, name))
	}
	return data, nil
}

func (a *Asset) missing(config sim.Config, mayLoad bool) error {
	if a.Option == nil {
		return fmt.Errorf("asset %q is neither given nor built into this program", a.Name)
	}
	name, problem := a.Option.In(config.Options), "is not built into this program"
	if mayLoad {
		problem = "is neither on the disk nor built into this program"
	}
	if others := a.choices(); others != nil {
		problem += "; " + suggest.Hint(name, others)
	}
	return fmt.Errorf("option %s: the file %.200q %s", a.Option.Describe().Name, name, problem)
}

// choices lists the built-in files that are of the same kind as the default of Option.
func (a *Asset) choices() (names []string) {
	if a.Option == nil || a.Files == nil {
		return nil
	}
	kind := filepath.Ext(a.Option.Describe().Default)
	_ = fs.WalkDir(a.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(name) == kind {
			names = append(names, name)
		}
		return nil
	})
	return names
}
