package view

import (
	"math"

	"github.com/isotick/isotick/fixed"
)

// A Point is a place or a size. X grows to the right and Y downward.
type Point struct{ X, Y float64 }

// XY returns the point (x, y).
func XY(x, y float64) Point { return Point{x, y} }

// At returns a simulation's vector as a point.
func At(v fixed.Vec2) Point { return Point{v.X.Float64(), v.Y.Float64()} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p times k.
func (p Point) Scale(k float64) Point { return Point{p.X * k, p.Y * k} }

func (p Point) times(q Point) Point { return Point{p.X * q.X, p.Y * q.Y} }

func (p Point) toward(q Point, share float64) Point { return p.Add(q.Sub(p).Scale(share)) }

// A scene holds only numbers that an update can carry exactly, so that a
// decoded scene equals its original.
const (
	stepsPerUnit = 256
	maxSteps     = 1<<31 - 1
	stepsPerTurn = 4096
)

// rounded returns the nearest number of whole steps.
func rounded(x float64) float64 {
	const (
		limit = float64(maxSteps) / stepsPerUnit
		shift = 1.5 * (1 << 52) / stepsPerUnit // a sum with it has no bits below a step
	)
	switch {
	case x >= -limit && x <= limit:
		return x + shift - shift
	case x > 0:
		return limit
	case x < 0:
		return -limit
	}
	return 0 // not a number
}

// toSteps takes a rounded number.
func toSteps(x float64) int64 { return int64(x * stepsPerUnit) }

func fromSteps(steps int64) float64 { return float64(steps) / stepsPerUnit }

func (p Point) rounded() Point { return Point{rounded(p.X), rounded(p.Y)} }

// roundedFinely is for a factor, which needs smaller steps than a length.
func (p Point) roundedFinely() Point {
	return p.Scale(stepsPerUnit).rounded().Scale(1.0 / stepsPerUnit)
}

func toTurnSteps(angle float64) int64 {
	if !(math.Abs(angle) < 1<<40) {
		return 0
	}
	return int64(math.Floor(angle*(stepsPerTurn/(2*math.Pi))+0.5)) & (stepsPerTurn - 1)
}

func fromTurnSteps(steps int64) float64 {
	return float64(steps&(stepsPerTurn-1)) * (2 * math.Pi / stepsPerTurn)
}
