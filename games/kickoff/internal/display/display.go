// Package display is how Kickoff looks and is played.
package display

import (
	"fmt"
	"math"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/kickoff/internal/rules"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/physics/debugview"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// View is Kickoff's view.
var View = &view.View{New: newDisplay, Result: result}

// Keys is how Kickoff is played.
var Keys = view.KeyMap{
	Sticks:  []view.Stick{{Label: "Drive", X: "move_x", Y: "move_y", Reach: rules.FullTilt}},
	Buttons: []view.Button{{Label: "Dash", Field: "dash", Keys: []string{"Space", "MouseLeft", "PadA"}}},
}

const (
	night  = view.Color(0x0d131cff)
	floor  = view.Color(0x1c2a3aff)
	paint  = view.Color(0x3a516bff)
	boards = view.Color(0x9db4ccff)
	white  = view.Color(0xf4f7fbff)
	wood   = view.Color(0xa9814fff)
	grain  = view.Color(0x5c4426ff)
	brass  = view.Color(0xe8cf6aff)

	sparkSpeed = 4 // m/s: a slower hit makes none
)

var teamColors = [...]view.Color{0x3d9bffff, 0xff8a3dff}

const (
	floorLayer = iota
	paintLayer
	glowLayer
	bodyLayer
	topLayer
	textLayer
)

type display struct {
	reader    sim.Reader
	viewpoint view.Viewpoint
	lineup    rules.Lineup
	space     *physics.Reader
	cars      ecs.ComponentReader[rules.Car]
	props     ecs.ComponentReader[rules.Prop]
	match     ecs.ResourceReader[rules.Match]
}

func newDisplay(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
	d := &display{r, viewpoint, rules.LineupOf(r.Options()), physics.NewReader(r.World), ecs.ReadComponent[rules.Car](r.World, rules.CarPart),
		ecs.ReadComponent[rules.Prop](r.World, rules.PropPart), ecs.ReadResource[rules.Match](r.World, rules.MatchPart)}
	rink, hits := rinkItems(), sim.ReadEvents[physics.Hit](r, "physics.hit")
	return func(f *view.Frame) {
		f.Background = night
		f.Camera = view.Camera{Center: view.XY(0, -1), Size: view.XY(2*(rules.HalfLength+rules.GoalDepth+1), 2*(rules.HalfWidth+2))}
		f.Show(rink...)
		m := d.match.Get()
		d.showProps(f, &m)
		d.showCars(f, &m)
		d.showScore(f, &m)
		for hit := range hits {
			spark(f, hit)
		}
	}
}

func rinkItems() []view.Item {
	var outline []view.Point
	for _, p := range rules.Outline() {
		outline = append(outline, view.At(p))
	}
	items := []view.Item{
		{Layer: floorLayer, Shape: view.Polygon, Points: outline, Fill: floor},
		{Layer: topLayer, Shape: view.Line, Points: outline, Stroke: boards, Width: 0.16},
		{Layer: paintLayer, Shape: view.Line, Points: []view.Point{{Y: -rules.HalfWidth}, {Y: rules.HalfWidth}}, Stroke: paint, Width: 0.1},
		{Layer: paintLayer, Radius: 3, Stroke: paint, Width: 0.1},
	}
	for team, color := range teamColors {
		line := view.At(rules.Team(team).Goal())
		items = append(items,
			view.Item{Layer: paintLayer, Shape: view.Rect, At: line.Scale(1 + rules.GoalDepth/2.0/rules.HalfLength), Size: view.XY(rules.GoalDepth, 2*rules.HalfGoal), Fill: color.Fade(0.3)},
			view.Item{Layer: paintLayer, Shape: view.Rect, At: line, Size: view.XY(0.14, 2*rules.HalfGoal), Fill: color})
	}
	return items
}

// facingOff is true when bodies have just been put back, and should not glide there.
func facingOff(m *rules.Match) bool { return m.Wait == rules.WaitTime }

func (d *display) showProps(f *view.Frame, m *rules.Match) {
	for e, prop := range d.props.All() {
		body, _ := d.space.Bodies.Get(e)
		for _, shape := range d.space.Shapes(&body) {
			item := debugview.Item(&body, &shape)
			item.Entity, item.Layer = e, bodyLayer
			switch prop {
			case rules.Crate:
				item.Fill, item.Stroke, item.Width = wood, grain, 0.08
				f.Show(item)
				item.Shape, item.Points = view.Line, []view.Point{item.Points[0], item.Points[2]}
				f.Show(item)
			case rules.Gate:
				item.Stroke = brass
				f.Show(item, view.Item{Entity: e, Layer: topLayer, At: item.At, Radius: 0.36, Fill: night, Stroke: brass, Width: 0.14})
			case rules.Puck:
				item.Fill, item.Jump = white, facingOff(m)
				f.Show(item, view.Item{Entity: e, Layer: glowLayer, Shape: view.Glow, Jump: item.Jump, At: item.At, Radius: 3 * item.Radius, Fill: white.Fade(0.35)})
			}
		}
	}
}

// showCars gives each an eye that looks where it goes, and grows as its dash recharges.
func (d *display) showCars(f *view.Frame, m *rules.Match) {
	radius := rules.CarRadius.Float64()
	for e, car := range d.cars.All() {
		body, _ := d.space.Bodies.Get(e)
		at, velocity, color := view.At(body.Center()), view.At(body.Velocity()), teamColors[d.lineup.Of(car.Seat)]
		show := func(item view.Item) {
			item.Entity, item.Jump = e, facingOff(m)
			f.Show(item)
		}
		charge, rim := 1-float64(car.Recharge)/rules.RechargeTime, color.Mix(night, 0.45)
		if d.viewpoint.Plays(car.Seat) {
			rim = white
		}
		show(view.Item{Layer: glowLayer, Shape: view.Glow, At: at, Radius: 2.6 * radius, Fill: color.Fade(0.25 + 0.6*math.Pow(1-charge, 4))})
		show(view.Item{Layer: bodyLayer, At: at, Radius: radius - 0.06, Fill: color, Stroke: rim, Width: 0.12})
		show(view.Item{Layer: topLayer, At: at.Add(velocity.Scale(0.4 / (3 + math.Hypot(velocity.X, velocity.Y)))), Radius: 0.08 + 0.2*charge, Fill: white})
		show(view.Item{Layer: textLayer, Shape: view.Text, At: at.Add(view.XY(0, -1.45)), Size: view.XY(6, 0.8), Text: d.viewpoint.Name(car.Seat), Fill: color.Mix(white, 0.5)})
		f.Record("car", uint32(car.Seat), d.lineup.Of(car.Seat).String(), int64(100*at.X), int64(100*at.Y))
	}
}

func (d *display) showScore(f *view.Frame, m *rules.Match) {
	const top, margin = -rules.HalfWidth - 1.7, 2.4 // on an upright screen, the text lies across the margin
	text := func(key uint32, at view.Point, height float64, color view.Color, text string) {
		f.Show(view.Item{Layer: textLayer, Key: key, Shape: view.Text, Bold: true, At: at, Size: view.XY(margin, height), Fill: color, Text: text})
	}
	banner := func(color view.Color, text string) {
		f.Show(view.Item{Layer: textLayer, Key: 3, Shape: view.Text, Bold: true, Space: view.Middle, At: view.XY(0, -105), Size: view.XY(430, 78), Fill: color, Text: text})
	}
	seconds := (m.Clock + rules.TickRate - 1) / rules.TickRate
	text(0, view.XY(-4, top), 2, teamColors[0], fmt.Sprint(m.Score[0]))
	text(1, view.XY(4, top), 2, teamColors[1], fmt.Sprint(m.Score[1]))
	text(2, view.XY(0, top), 1.2, boards, fmt.Sprintf("%d:%02d", seconds/60, seconds%60))

	leader := rules.Team(0)
	if m.Score[1] > m.Score[0] {
		leader = 1
	}
	switch {
	case d.reader.Over() && m.Score[0] == m.Score[1]:
		banner(white, "Draw")
	case d.reader.Over():
		banner(teamColors[leader], leader.String()+" wins")
	case m.Wait > 0:
		banner(white, fmt.Sprint((3*m.Wait+rules.WaitTime-1)/rules.WaitTime))
	case m.Pause > 0:
		banner(teamColors[m.Scorer], m.Scorer.String()+" scores")
	}
}

func spark(f *view.Frame, hit physics.Hit) {
	if speed := hit.Speed.Float64(); speed > sparkSpeed {
		const life = 250 * time.Millisecond
		f.Begin(view.Effect{Life: life, Fade: life, Growth: 1.5,
			Item: view.Item{Layer: topLayer, Shape: view.Glow, At: view.At(hit.Point), Radius: min(speed/20, 1), Fill: white}})
	}
}
