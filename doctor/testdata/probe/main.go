// Probe serves the doctor with the faulty game, on whatever platform it is built for.
package main

import (
	"log"
	"os"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/tests/faulty"
)

func main() {
	if err := doctor.Serve(os.Stdin, os.Stdout, faulty.Foundry(false), faulty.Realm("int-width", nil)); err != nil {
		log.Fatal(err)
	}
}
