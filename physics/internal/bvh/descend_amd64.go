//go:build !purego

package bvh

// descend is plainDescend in SSE2, which every amd64 processor has. It trusts the pairs and
// the nodes' children to be in range.
//
//go:noescape
func descend(left, right []node, pairs [][2]int32, next *[2 * batch][2]int32, items *[batch][2]int32) (opened, found int)
