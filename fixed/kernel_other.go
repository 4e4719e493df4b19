//go:build !amd64 || purego

package fixed

const fastest = plain

func addBlocks(kernel, []Num, []Num) (done int) { return 0 }

func mulAddBlocks(kernel, []Num, []Num, Num) (done int) { return 0 }
