package fixed

import (
	"fmt"
	"unsafe"
)

// The constraints admit only types laid out as one Num or two, which is what
// makes the conversions in this file sound.
type (
	numLike interface{ Num | ~struct{ Num } }
	vecLike interface {
		~struct{ X, Y Num } | ~struct{ Vec2 }
	}
)

// AddNums sets dst[i] to dst[i].Add(src[i]) for each i in order, with vector
// instructions where there are any. Elements are [Num], or structs that embed
// it and nothing else. It panics if the lengths differ, and on overflow, where
// the plain loop would.
func AddNums[D, S numLike](dst []D, src []S) {
	checkLengths(len(dst), len(src))
	addColumn(fastest, nums(dst), nums(src))
}

// MulAddNums is [AddNums] for dst[i].Add(src[i].Mul(k)).
func MulAddNums[D, S numLike](dst []D, src []S, k Num) {
	checkLengths(len(dst), len(src))
	mulAddColumn(fastest, nums(dst), nums(src), k)
}

// AddVecs is [AddNums] for elements that are [Vec2], or structs that embed it
// and nothing else.
func AddVecs[D, S vecLike](dst []D, src []S) {
	checkLengths(len(dst), len(src))
	addColumn(fastest, nums(dst), nums(src))
}

// MulAddVecs is [AddVecs] for dst[i].Add(src[i].Scale(k)).
func MulAddVecs[D, S vecLike](dst []D, src []S, k Num) {
	checkLengths(len(dst), len(src))
	mulAddColumn(fastest, nums(dst), nums(src), k)
}

// Vecs returns a column of structs that embed [Vec2] and nothing else as a column
// of Vec2. The two share their memory.
//
//isotick:allow the constraint fixes the layout on every platform
func Vecs[T vecLike](column []T) []Vec2 {
	return unsafe.Slice((*Vec2)(unsafe.Pointer(unsafe.SliceData(column))), len(column))
}

func checkLengths(dst, src int) {
	if dst != src {
		panic(fmt.Sprintf("fixed: columns of %d and %d elements; they must be equally long", dst, src))
	}
}

// nums returns the Nums that column is made of.
//
//isotick:allow the constraint fixes the layout on every platform
func nums[T numLike | vecLike](column []T) []Num {
	perElement := int(unsafe.Sizeof(column[0]) / unsafe.Sizeof(Num{}))
	return unsafe.Slice((*Num)(unsafe.Pointer(unsafe.SliceData(column))), len(column)*perElement)
}

// feedsItself reports whether dst starts part way into src, so that the plain
// loop reads values it has just written.
//
//isotick:allow addresses choose between two paths with the same result
func feedsItself(dst, src []Num) bool {
	ahead := uintptr(unsafe.Pointer(unsafe.SliceData(dst))) - uintptr(unsafe.Pointer(unsafe.SliceData(src)))
	return ahead != 0 && ahead < uintptr(len(src))*unsafe.Sizeof(Num{})
}
