//go:build !js

package main

import (
	"fmt"
	"os"

	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/cmd/isotick/internal/vet"
	"github.com/isotick/isotick/lint"
)

const vetMark = "//isotick:deterministic"

func vetCommand() cli.Command {
	return cli.Command{
		Name: "vet", Args: "[PACKAGES...]", Task: vetPackages{},
		Summary: "Find code that is not deterministic",
		Help: "It checks the packages that have the line " + vetMark + ` above
their package clause, and exits with 1 if it finds anything. This program also
serves as the tool of "go vet -vettool".`,
		Examples: []string{"./..."},
	}
}

// serveGoVet does not return if "go vet" started the program.
func serveGoVet() {
	if vet.CalledByGoVet(os.Args[1:]) {
		vet.ServeGoVet()
	}
}

type vetPackages struct{}

func (vetPackages) Flags(*cli.Flags) {}

type vetReport struct{ lint.Report }

func (vetPackages) Run(s *cli.Shell, patterns []string) (cli.Report, error) {
	report, err := lint.Check(s.Context, "", patterns...)
	switch {
	case err != nil:
		return nil, err
	case len(report.Findings) > 0:
		err = fmt.Errorf("the code is not deterministic in %s", cli.Plural(len(report.Findings), "place"))
	case report.Marked == 0:
		s.Note("no package is marked, so nothing was checked; put the line %s above the package clause of your rules", vetMark)
	}
	return vetReport{report}, err
}

func (r vetReport) Print(p *cli.Page) {
	for _, finding := range r.Findings {
		p.Line("%s", finding)
	}
	if len(r.Findings) == 0 && r.Marked > 0 {
		p.Line("Nothing found in %s, of %d.", cli.Plural(r.Marked, "marked package"), r.Packages)
	}
}
