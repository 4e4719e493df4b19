package ecs

import "github.com/isotick/isotick/internal/backstage"

func init() {
	backstage.Of = func(w any) backstage.World { return hiddenSide{w.(*World)} }
	backstage.Footprint = func(snapshot, earlier any) int { return snapshot.(*Snapshot).footprint(earlier.(*Snapshot)) }
}

// hiddenSide is a [backstage.World].
type hiddenSide struct{ w *World }

func (h hiddenSide) Share(f func())  { h.w.share(f) }
func (h hiddenSide) Splitting() bool { return h.w.checker != nil && h.w.checker.splits > 0 }
func (h hiddenSide) Reverse()        { h.w.reversed = true }
func (h hiddenSide) Reversed() bool  { return h.w.reversed }

func (h hiddenSide) Together(claimed []string, run func() bool) bool {
	return h.w.runTogether(claimed, run)
}

func (h hiddenSide) BeginSetUp() { h.w.holding = true }

func (h hiddenSide) SetRules(version int) { h.w.rules = version }
func (h hiddenSide) RememberSetUp()       { h.w.rememberSetUp() }

func (h hiddenSide) BeginTick() {
	w := h.w
	w.settle()
	if w.checker != nil { // so that the first task is held to what is there now
		w.auditAll()
	}
	w.holding, w.stepping = true, true
	for _, begin := range w.tickBegins {
		begin()
	}
}

func (h hiddenSide) EndTask() error {
	w := h.w
	if w.loops > 0 && w.revision == 1 {
		return errLoopLeftOpen
	}
	w.endTask()
	return w.Check()
}

func (h hiddenSide) EndTick() error {
	h.w.holding, h.w.stepping = false, false
	return h.w.Settle()
}
