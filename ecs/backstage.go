package ecs

import "github.com/isotick/isotick/internal/backstage"

func init() {
	backstage.Of = func(w any) backstage.World { return hiddenSide{w.(*World)} }
	backstage.UnmarshalGrown = func(w any, data []byte, grown backstage.Grown) error { return w.(*World).unmarshal(data, grown) }
	backstage.Recode = func(to, from any, recode func(buffer, memory []byte) []byte) {
		to.(*Snapshot).recode(from.(*Snapshot), recode)
	}
}

// hiddenSide is a [backstage.World].
type hiddenSide struct{ w *World }

func (h hiddenSide) Share(f func())  { h.w.share(f) }
func (h hiddenSide) Splitting() bool { return h.w.checker != nil && h.w.checker.splits > 0 }
func (h hiddenSide) Reverse()        { h.w.reversed = true }
func (h hiddenSide) Reversed() bool  { return h.w.reversed }
