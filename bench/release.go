package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// release is the commit that the games are compared with.
const release = "d5ae5ce"

// output runs a program in a folder, and returns what it printed.
func output(dir string, env []string, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	out, err := command.Output()
	if failed := new(exec.ExitError); errors.As(err, &failed) {
		err = errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return string(out), nil
}

// sourceOfRelease returns a folder with the release, out of the history of the
// repository at root. The folder is kept, so that Go's build cache serves later runs.
func sourceOfRelease(root string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "isotick-bench", release)
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	archive, err := output(root, nil, "git", "archive", "--format=zip", release)
	if err != nil {
		return "", skipped{fmt.Errorf("its baseline is the release %s, which needs a clone with the whole git history: %w", release, err)}
	}
	files, err := zip.NewReader(bytes.NewReader([]byte(archive)), int64(len(archive)))
	if err != nil {
		return "", err
	}
	partial := fmt.Sprintf("%s.%d", dir, os.Getpid())
	if err := os.CopyFS(partial, files); err != nil {
		return "", errors.Join(err, os.RemoveAll(partial))
	}
	return dir, os.Rename(partial, dir)
}
