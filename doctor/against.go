package doctor

import (
	"time"

	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/sim"
)

func (d *diagnosis) against(from *keyframe) trial {
	if d.Against == nil {
		return trial{}
	}
	return trial{name: d.Against.name, build: d.Against, from: from}
}

// compareBuilds holds the other build to this one's baseline.
func (d *diagnosis) compareBuilds(other *probe) (*finding, error) {
	t := d.against(nil)
	name := "by " + t.name
	d.turnTo(name)
	s, err := other.play(d.baseline, d.baseline.end())
	if err != nil {
		return nil, err
	}
	if d.report.log(name, sim.Tick(len(s.outcomes)), s.departed); !s.departed {
		other.close()
		return nil, nil
	}
	return newFinding(experiment{cause: DifferentComputation, detail: detailComputation}, t, other, s), nil
}

// compareDrawOrder finds draws that changed places and left every hash alone.
func (d *diagnosis) compareDrawOrder() error {
	const name = "by both builds, following their draws"
	d.turnTo(name)
	tick, swapped, err := d.findSwap(nil, d.baseline.end(), d.drawsBudget())
	if err != nil {
		return err
	}
	if !swapped {
		if d.report.log(name, tick-d.baseline.start, false); tick < d.baseline.end() {
			d.report.note("The order of draws was compared only up to tick %s.", grouped(tick))
		}
		return nil
	}
	d.report.log(name, tick+1-d.baseline.start, true)
	return (&examination{diagnosis: d, tick: tick}).explainSwap()
}

func (d *diagnosis) followingDraws(from *keyframe) [2]trial {
	trials := [2]trial{d.plain(from), d.against(from)}
	trials[0].Draws, trials[1].Draws = true, true
	return trials
}

// findSwap returns the first tick whose draws the builds order differently, or
// else the one that the search stopped at.
func (d *diagnosis) findSwap(from *keyframe, until sim.Tick, budget time.Duration) (_ sim.Tick, swapped bool, _ error) {
	var orders [2][]draws.Order
	var start sim.Tick
	for i, t := range d.followingDraws(from) { // the first sets how far both go
		p, err := d.begin(t)
		if err != nil {
			return 0, false, err
		}
		start = p.tick
		s, err := p.perform(request{Until: until, Budget: int64(budget)}, d.baseline)
		if p.close(); err != nil {
			return 0, false, err
		}
		orders[i], until, budget = s.Orders, p.tick, 0
	}
	if len(orders[1]) == 0 && until > start {
		d.report.note("The order of draws was not compared, since %s is from an earlier release.", d.Against.name)
	}
	for i := range min(len(orders[0]), len(orders[1]), int(until-start)) {
		if orders[0][i].Swapped(orders[1][i]) {
			return start + sim.Tick(i), true, nil
		}
	}
	return until, false, nil
}

func (e *examination) explainSwap() error {
	r := e.report
	r.diverged(e.tick)
	r.conclude(RandomOrder, "The two builds draw at the same places in another order. The states are still equal, "+
		"but the numbers have gone to other uses. Moving one function that draws above another in its file looks the same.")
	var drawn [2][]draws.Draw
	var owners []task
	for side, t := range e.followingDraws(nil) {
		o, err := e.observe(t, e.tick)
		if err != nil || o == nil {
			return err
		}
		owners = nil
		for _, task := range o.trace.Tasks {
			for _, draw := range task.Draws {
				drawn[side], owners = append(drawn[side], draw), append(owners, task)
			}
		}
	}
	if i, _ := r.compareDraws(drawn[0], drawn[1]); i >= 0 && i < len(owners) {
		r.blame(owners[i].Name, owners[i].Phase)
	}
	if earlier, err := e.approach(); err != nil || earlier != nil {
		return err
	}
	return e.cutRepro(e.Against, func(from *keyframe) (bool, error) {
		tick, swapped, err := e.findSwap(from, e.tick+1, 0)
		return swapped && tick == e.tick, err
	})
}
