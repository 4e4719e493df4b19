package ecs

// This file fits a saved state to the parts that a world has now.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/wire"
)

const (
	keepOrDrop = "keep it as it was, or list %q in the Drop of a migration"
	newVersion = "give changed rules a new version, and migrate the save to it"
)

// A fitter gives each part of a world its contents from a snapshot.
type fitter struct {
	world *World
	saved *Saved
	drop  []string

	fitted  map[string]*savedPart // with values of the world's types
	changed bool                  // the state will not hash as it did
}

func (w *World) fit(saved *Saved, drop []string) (*fitter, error) {
	f := &fitter{world: w, saved: saved, drop: drop, fitted: map[string]*savedPart{}}
	for _, old := range saved.parts {
		if f.kept(old.name) != nil || old.kind == KindLists && len(old.heads) == 0 {
			continue
		}
		switch f.changed = true; {
		case slices.Contains(drop, old.name):
		case old.kind == KindAsset:
			return nil, fmt.Errorf("it needs %s, which this world lacks; %s", old, newVersion)
		default:
			return nil, fmt.Errorf("it needs %s, which this world lacks; "+keepOrDrop, old, old.name)
		}
	}
	for _, p := range w.parts[1:] {
		fitted, err := f.fitPart(p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.about(), err)
		}
		f.fitted[p.about().name] = fitted
	}
	return f, nil
}

// kept returns the saved part of a name, if the world has one of its kind.
func (f *fitter) kept(name string) *savedPart {
	if old, p := f.saved.byName[name], f.world.part(name); old != nil && p != nil && p.about().kind == old.kind {
		return old
	}
	return nil
}

// droppedIn returns the paths that are dropped within a part. The empty one is all of it.
func (f *fitter) droppedIn(name string) (paths []string) {
	for _, dropped := range f.drop {
		if path, ok := strings.CutPrefix(dropped+".", name+"."); ok {
			paths = append(paths, strings.TrimSuffix(path, "."))
		}
	}
	return paths
}

func (f *fitter) fitPart(p part) (*savedPart, error) {
	about := p.about()
	old, drop := f.kept(about.name), f.droppedIn(about.name)
	whole := slices.Contains(drop, "")
	switch {
	case old == nil, whole && (old.kind == KindGrid || old.kind == KindResource):
		return f.fromSetUp(p)
	case old.kind == KindAsset:
		same := old.extent == about.extent() && old.layout.Signature() == about.typ.Signature()
		if f.changed = f.changed || !same; !same && !whole {
			return nil, errors.New("it has changed since the snapshot was made; " + newVersion)
		}
		return old, nil
	case old.extent != about.extent():
		return nil, fmt.Errorf("its size was%.40s and is now%s; "+keepOrDrop, old.extent, about.extent(), about.name)
	}
	from := old.layout
	if !f.saved.named && !whole {
		if was := from.Signature(); was != about.typ.Signature() {
			return nil, fmt.Errorf("it was %.200q and is now %.400s, and a snapshot of format 1 names no fields to match; "+
				"keep the old type for the old version of the rules, and migrate the save", was, about.namedLayout())
		}
		from = about.namedLayout()
	}
	return f.convert(about, old, plain.Match(from, about.namedLayout(), drop...))
}

func (f *fitter) convert(about *described, old *savedPart, conversion *plain.Conversion) (_ *savedPart, err error) {
	fitted := *old
	if old.count > 0 {
		if loss, ok := conversion.Loss(); ok {
			return nil, fmt.Errorf("%s, which would lose data; "+keepOrDrop, loss, strings.TrimSuffix(about.name+"."+loss.Path, "."))
		}
		f.changed = f.changed || len(conversion.Changes) > 0
	}
	for _, head := range old.heads {
		if int(head.length) > maxListBytes/about.typ.Stride {
			return nil, fmt.Errorf("a list of %d items is over the limit of %d bytes", head.length, maxListBytes)
		}
	}
	if fitted.values, err = convertValues(conversion, old, about.typ, nil); err != nil || about.kind != KindResource || len(conversion.Changes) == 0 {
		return &fitted, err
	}
	filled, _ := conversion.Apply(old.values, 1, about.portable.setUp) // it has just succeeded
	return &fitted, f.fillResource(about, &fitted, filled)
}

// fromSetUp returns the contents of a part that the snapshot does not give.
func (f *fitter) fromSetUp(p part) (*savedPart, error) {
	about := p.about()
	fitted := &savedPart{name: about.name, kind: about.kind, layout: about.namedLayout(), extent: about.extent()}
	switch {
	case about.kind == KindComponent, about.kind == KindLists && !f.keepsLists(about):
		return fitted, nil
	case about.kind == KindResource:
		f.changed, fitted.values = true, make([]byte, about.typ.Size)
		return fitted, f.fillResource(about, fitted, slices.Clone(about.portable.setUp))
	}
	if f.changed = true; about.portable.filled {
		if f.world.collect(); p.hash() != about.portable.setUpHash {
			return nil, errors.New("the snapshot lacks it, and what set-up put in it has changed since; load into a simulation that has just been set up")
		}
		data := p.encode(nil)
		contents := parser{wire.NewDecoder(data), len(data), f.saved}
		contents.contents(fitted)
		return fitted, contents.Err()
	}
	if g, ok := p.(*grid); ok {
		fitted.values = make([]byte, len(g.memory()))
	}
	return fitted, nil
}

// keepsLists reports whether a set is newer than the snapshot and keeps the lists that
// setup made. Format 1 also leaves out a set that was unused, so there a set counts
// as new only if some resource is new too.
func (f *fitter) keepsLists(about *described) bool {
	return about.portable.filled && f.kept(about.name) == nil && (f.saved.named || slices.ContainsFunc(f.world.parts, func(p part) bool {
		return p.about().kind == KindResource && f.kept(p.about().name) == nil
	}))
}

// withoutIndices turns "Cargo[2].Weight" into "Cargo.Weight".
func withoutIndices(path string) string {
	before, rest, found := strings.Cut(path, "[")
	if !found {
		return path
	}
	_, rest, _ = strings.Cut(rest, "]")
	return before + withoutIndices(rest)
}

// fillResource replaces a value whose new fields are zero with one in which they are
// as setup left them. A handle from setup would name something else in the saved
// state, unless it is of a list that setup made in a new set.
func (f *fitter) fillResource(about *described, fitted *savedPart, filled []byte) error {
	at, drop := 0, f.droppedIn(about.name)
	for path, value := range about.typ.Trusted(filled).Fields() {
		typ, data := plain.TypeOf(value), plain.Bytes(value)
		fromSetUp := !bytes.Equal(data, fitted.values[at:][:len(data)])
		at += len(data)
		if kind := typ.Signature(); !fromSetUp || kind != "entity" && kind != "list" || f.keepsListsOf(typ.Go()) {
			continue
		}
		path = withoutIndices(path)
		if !slices.ContainsFunc(drop, func(d string) bool { return d == "" || strings.HasPrefix(path+".", d+".") }) {
			return fmt.Errorf("%s is new, and the handle that set-up gives it means nothing in the saved state; list %q in the Drop of a migration, and set it there",
				cmp.Or(path, "it"), strings.TrimSuffix(about.name+"."+path, "."))
		}
		clear(data)
	}
	fitted.values = filled
	return nil
}

// keepsListsOf reports whether every set that a type of handle may refer to is kept from setup.
func (f *fitter) keepsListsOf(handle reflect.Type) (keeps bool) {
	for _, s := range f.world.lists {
		if s.handle.(interface{ listType() reflect.Type }).listType() == handle {
			if keeps = f.keepsLists(&s.described); !keeps {
				break
			}
		}
	}
	return keeps
}

func (*Lists[T]) listType() reflect.Type { return reflect.TypeFor[List[T]]() }

// rememberSetUp is [Driver.RememberSetUp]. Of grids and lists, which may be
// large, it keeps only the hash.
func (w *World) rememberSetUp() {
	w.collect()
	for _, p := range w.parts {
		kept := &p.about().portable
		switch p := p.(type) {
		case *resource:
			kept.setUp = p.encode(nil)
		case *grid:
			kept.filled = p.sum != 0
		case *listStore: // set-up's entities are not in a saved state, so their lists cannot be
			kept.filled = !p.unused() && !slices.ContainsFunc(p.heads, func(h listHead) bool { return !h.owner.IsZero() })
		}
		if kept.filled {
			kept.setUpHash = p.hash()
		}
	}
}
