//go:build !js

package browsertest

import (
	_ "embed" // for the script
	"strings"
)

//go:embed audit.js
var auditScript string

// Audit fails the test if the present screen has a control of under 44 pixels either
// way, text with a contrast of under 4.5 to 1, or a control beyond the side of the
// screen. Call it after [Page.Phone]. It also takes a screenshot under the name.
func (p *Page) Audit(name string) {
	p.t.Helper()
	if faults := p.Faults(); len(faults) > 0 {
		p.t.Errorf("the screen %s:\n%s", name, strings.Join(faults, "\n"))
	}
	p.Screenshot(name)
}

// Faults lists what [Page.Audit] objects to.
func (p *Page) Faults() []string {
	p.t.Helper()
	return Eval[[]string](p, auditScript)
}
