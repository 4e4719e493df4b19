package cli

// doctorCommand only serves, since WebAssembly can start no processes.
func doctorCommand() Command {
	return Command{Name: "doctor", Args: "[FILE]", Task: &probe{}, Summary: "Answer the doctor of another build"}
}

type probe struct{ serve bool }

func (p *probe) Flags(f *Flags) { f.BoolVar(&p.serve, "serve", false, serveDoctorHelp) }

func (p *probe) Run(s *Shell, _ []string) (Report, error) {
	if !p.serve {
		return nil, Usagef("the WebAssembly build only answers a doctor; run a native build, and name this one with --against")
	}
	return nil, s.serveDoctor()
}
