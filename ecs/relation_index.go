package ecs

import "fmt"

// TargetAt returns one of a source's targets, in the order they were linked. It
// panics unless i is from 0 to below [RelationReader.TargetCount].
func (r RelationReader) TargetAt(source Entity, i int) Entity {
	if count := r.TargetCount(source); uint(i) >= uint(count) {
		panic(fmt.Errorf("ecs: relation %q: %s has %d targets, so it has none at %d", r.Name(), source, count, i))
	}
	return r.linkAt(source, i).Target
}
