package cli

import (
	"os"

	"github.com/isotick/isotick/doctor"
)

const serveDoctorHelp = "answer another build's doctor on standard input and output"

// serveDoctor makes this process a probe.
func (s *Shell) serveDoctor() error {
	os.Stdout = os.Stderr // whatever a game prints must not land within a reply
	return doctor.Serve(os.Stdin, s.stdout, s.Games...)
}
