//go:build !windows && (!unix || aix || solaris)

package outfile

import (
	"errors"
	"os"
)

// The host of a wasm program may be Windows.
const renamesOpenFiles = false

// Lock does nothing, since this system has no locks.
func Lock(*os.File) error { return nil }

// CheckIdle cannot tell whether a file is being written.
func CheckIdle(string) error { return nil }

func removeIdle(string) error { return errors.ErrUnsupported }
