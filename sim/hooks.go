package sim

import "slices"

// Hooks is an ordered registry of functions that is filled during setup, so
// that a system can call on features without knowing them.
type Hooks[F any] struct {
	sim   *Simulation
	name  string
	names []string
	tasks []string // each name after the registry's
	funcs []F
}

// NewHooks returns an empty registry.
func NewHooks[F any](s *Simulation, name string) *Hooks[F] {
	s.mustRegister("hook registry", name, nil)
	return &Hooks[F]{sim: s, name: name}
}

// Add appends a hook. It panics after the start, since the registry is no part
// of a snapshot.
func (h *Hooks[F]) Add(name string, hook F) {
	h.sim.mustRegister(h.name+" hook", name, h.names)
	h.names, h.tasks, h.funcs = append(h.names, name), append(h.tasks, h.name+":"+name), append(h.funcs, hook)
}

// All returns the hooks in the order they were added. Do not change the slice.
func (h *Hooks[F]) All() []F { return h.funcs }

// Names returns the hooks' names in the same order.
func (h *Hooks[F]) Names() []string { return slices.Clone(h.names) }
