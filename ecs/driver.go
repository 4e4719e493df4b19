package ecs

// A Driver takes a world through setup and ticks. It is for a scheduler such as
// package sim. Rules must not use it, and it may change between releases.
type Driver struct{ w *World }

// Drive returns a world's driver.
func Drive(w *World) Driver { return Driver{w} }

// Share calls f with the world's structure fixed. Within it, goroutines may run
// queries at the same time as long as they write to different parts, and a
// structural change panics.
func (d Driver) Share(f func()) { d.w.share(f) }

// Together is Share for systems that run side by side, and claim to write only
// some components and the named resources. If run returns false, or the result
// might not be that of a serial run, it restores the world and returns false.
func (d Driver) Together(claimed []string, run func() bool) bool {
	return d.w.runTogether(claimed, run)
}

// Splitting reports, in check mode, whether a split loop is running.
func (d Driver) Splitting() bool { return d.w.checker != nil && d.w.checker.splits > 0 }

// Reverse has whatever may run in parallel run on one goroutine, in the opposite
// order: the rows of split loops, and a simulation's neighbouring systems. It
// changes no result of a correct program. An undeclared read, which check mode
// cannot see, then shows every time.
func (d Driver) Reverse() { d.w.reversed = true }

// Reversed reports whether Reverse was called.
func (d Driver) Reversed() bool { return d.w.reversed }

// SetRules says which version of the rules the tags of fields refer to.
func (d Driver) SetRules(version int) { d.w.rules = version }

// RememberSetUp notes the present state as the one that fills in what an older snapshot lacks.
func (d Driver) RememberSetUp() { d.w.rememberSetUp() }

// BeginSetUp starts the task of setup. Pointers stay good during a task.
func (d Driver) BeginSetUp() { d.w.holding = true }

// BeginTick starts a tick's first task.
func (d Driver) BeginTick() {
	w := d.w
	w.settle()
	if w.checker != nil { // so that the first task is held to what is there now
		w.auditAll()
	}
	w.holding, w.stepping = true, true
	for _, begin := range w.tickBegins {
		begin()
	}
}

// EndTask ends a task and starts the next. It returns the first mistake that the world has found.
func (d Driver) EndTask() error {
	w := d.w
	if w.loops > 0 && w.revision == 1 {
		return errLoopLeftOpen
	}
	w.endTask()
	return w.Check()
}

// EndTick is EndTask for the last task of a tick or of setup.
func (d Driver) EndTick() error {
	d.w.holding, d.w.stepping = false, false
	return d.w.Settle()
}

// PartHashes appends the hash of each part, in the order of [Reader.Parts].
func (d Driver) PartHashes(hashes []Hash) []Hash {
	d.w.collect()
	for _, p := range d.w.parts {
		hashes = append(hashes, partHash(p))
	}
	return hashes
}
