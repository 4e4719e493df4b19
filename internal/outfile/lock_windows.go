package outfile

import (
	"errors"
	"os"
	"syscall"
)

// Windows neither renames nor removes a file that Go has open, so being open is
// the lock.
const renamesOpenFiles = false

// Lock marks a file as being written until it is closed, which being open for
// writing has done already.
func Lock(*os.File) error { return nil }

// CheckIdle returns ErrBusy if a file is being written.
func CheckIdle(path string) error {
	const sharingViolation = syscall.Errno(32)
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil
	}
	// Sharing only with readers fails while there is a writer.
	handle, err := syscall.CreateFile(name, syscall.GENERIC_READ, syscall.FILE_SHARE_READ, nil, syscall.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = syscall.CloseHandle(handle) // nothing was written
	}
	if errors.Is(err, sharingViolation) {
		return ErrBusy
	}
	return nil
}

func removeIdle(path string) error { return os.Remove(path) }
