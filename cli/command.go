package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/isotick/isotick/replay"
)

// A Command is one thing that the program can be told to do.
type Command struct {
	Name string // with its group, as in "replay verify"
	// Args names the arguments, as in "GAME", "A B", "FILE..." or "[DIR]". All
	// but GAME are files that it reads, which no output may overwrite.
	Args    string
	Summary string // one line
	Help    string
	// Examples are arguments that follow the name.
	Examples []string
	Task     Task
}

// A Task holds a command's settings, and does its work.
type Task interface {
	// Flags binds the settings. Those of reports are added to them.
	Flags(*Flags)
	// Run may return a report together with an error, to say how far it came.
	Run(s *Shell, args []string) (Report, error)
}

// A Report is a command's result. Its JSON must be an object, which joins the
// fields that every report has.
type Report interface {
	// Print writes it for people.
	Print(*Page)
}

// checkArgs says if there are too few or too many.
func (c *Command) checkArgs(args []string) error {
	names := strings.Fields(c.Args)
	switch {
	case len(args) < len(names) && !strings.HasPrefix(names[len(args)], "["):
		return Usagef("%s is missing", strings.TrimSuffix(names[len(args)], "..."))
	case len(args) > len(names) && !strings.Contains(c.Args, "..."):
		return Usagef("%q is one argument too many", args[len(names)])
	}
	return nil
}

// A Status is how a command ended. Its number is the exit code.
type Status int

// The statuses, which scripts rely on.
const (
	OK Status = iota
	Failed
	BadUsage
	ClaimMismatch
	Diverged
	Incomplete

	// sampled stands for OK in the report of a check that left some things out.
	sampled
)

func (s Status) String() string {
	return [...]string{"ok", "error", "error", "claim_mismatch", "diverged", "incomplete", "sampled"}[s]
}

// MarshalText writes the status as a report has it.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Status) UnmarshalText(text []byte) error {
	for *s = OK; *s <= Incomplete; *s++ {
		if s.String() == string(text) {
			return nil
		}
	}
	*s = Failed
	return fmt.Errorf("there is no status %.40q", text)
}

// A statusError is an error that sets the status itself.
type statusError struct {
	error
	status Status
	told   bool // the user has seen it already
}

func (e statusError) Unwrap() error { return e.error }

func wasTold(err error) bool {
	set, _ := errors.AsType[statusError](err)
	return set.told
}

// WithStatus makes an error end the command with a status.
func WithStatus(status Status, err error) error { return statusError{error: err, status: status} }

// Usagef returns the error of a command line that makes no sense.
func Usagef(format string, args ...any) error {
	return WithStatus(BadUsage, fmt.Errorf(format, args...))
}

func statusOf(err error) Status {
	var set statusError
	switch {
	case err == nil:
		return OK
	case errors.As(err, &set):
		return set.status
	case errors.As(err, new(*replay.Divergence)):
		return Diverged
	case errors.As(err, new(replay.FalseClaims)):
		return ClaimMismatch
	case errors.Is(err, replay.ErrIncomplete):
		return Incomplete
	}
	return Failed
}

// An outcome is the part of a report that says how it went.
type outcome struct {
	Status Status `json:"status"`
	Error  string `json:"error,omitempty"`
}

// err is the inverse of outcomeOf.
func (o outcome) err() error {
	if o.Status == OK {
		return nil
	}
	return WithStatus(o.Status, errors.New(o.Error))
}

func outcomeOf(err error) outcome {
	if err == nil {
		return outcome{}
	}
	return outcome{statusOf(err), err.Error()}
}
