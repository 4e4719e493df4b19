//go:build !amd64 || purego

package bvh

func descend(left, right []node, pairs [][2]int32, next *[2 * batch][2]int32, items *[batch][2]int32) (opened, found int) {
	return plainDescend(left, right, pairs, next, items)
}
