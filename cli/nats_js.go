package cli

import "errors"

// A browser has no use for NATS, and would have to download its client.
type natsFlags struct{}

func (*natsFlags) flags(*Flags, string) {}
func (*natsFlags) given() bool          { return false }

func (*verify) judgeOnWorkers(*Shell, []string, func(int, fileVerdict)) error {
	return errors.ErrUnsupported
}
