package doctor_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/tests/faulty"
)

func TestBadBuildsGetClearErrors(t *testing.T) {
	file := recordFault(faulty.None, false)
	for role, parts := range map[string][]string{
		"missing":  {"nothing-here", "cannot be started"},
		"stranger": {"exit status 2", "cli.Main", "usage: stranger"},
		"mute":     {"silent for 300ms", "--timeout"},
		"hanging":  {"silent for 300ms"},
		"crashing": {"it crashed (exit status 2)", "panic: out of [31mluck"},
		"future":   {"version 2", "version 1"},
		"greedy":   {"99999999999", "limits"},
	} {
		c := inquiry{Games: games(""), File: file, InProcess: true, Against: build(t, role)}
		if strings.Contains(parts[0], "silent") {
			c.Timeout = 300 * time.Millisecond
		}
		if role == "missing" {
			c.Against = must(doctor.Command("'" + filepath.Join(t.TempDir(), "nothing-here") + "'"))
		}
		if _, err := c.diagnose(t); err == nil {
			t.Errorf("%s: no error", role)
		} else {
			wantIn(t, err.Error(), parts...)
		}
	}
}

func TestCancellingEndsAWait(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	options := doctor.Options{Against: build(t, "mute"), Timeout: time.Hour}
	if _, err := doctor.Diagnose(ctx, faulty.Foundry(false), recordFault(faulty.None, false), options); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestPrintingDoesNotBreakTheProtocol(t *testing.T) {
	file := recordFault("chatter", false)
	want(t, string(diagnose(t, inquiry{File: file, Against: build(t, "changed")}).Status), "ok")
}
