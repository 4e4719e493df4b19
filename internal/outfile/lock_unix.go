//go:build unix && !aix && !solaris

package outfile

import (
	"errors"
	"os"
	"syscall"
)

const renamesOpenFiles = true

func flock(file *os.File) error {
	switch err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); {
	case err == nil:
		return nil
	case errors.Is(err, syscall.EWOULDBLOCK):
		return ErrBusy
	}
	return errors.ErrUnsupported // as on some network file systems
}

// Lock marks a file as being written until it is closed, or returns ErrBusy.
func Lock(file *os.File) error {
	if err := flock(file); errors.Is(err, ErrBusy) {
		return err
	}
	return nil
}

// CheckIdle returns ErrBusy if a file is being written.
func CheckIdle(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0) // NFS locks only what is open for writing
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // nothing was written
	return Lock(file)
}

func removeIdle(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if err := flock(file); err != nil || !isAt(file, path) {
		return err
	}
	return os.Remove(path)
}
