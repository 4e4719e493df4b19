package tiled_test

import (
	"fmt"
	"log"
	"os"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/tiled"
)

func Example() {
	level, err := tiled.Read(os.DirFS("testdata"), "maps/all.tmx")
	if err != nil {
		log.Fatal(err)
	}
	for _, object := range level.Objects("tree") {
		var tree struct {
			Wood int32
			Age  fixed.Num
		}
		if err := object.Decode(&tree); err != nil {
			log.Fatal(err)
		}
		fmt.Println(object, object.At, tree)
	}
	// Output: object 1 "oak" (2.375, 2.6875) {7 0.1}
}
