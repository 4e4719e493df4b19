package physics

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/fixed"
)

// A lump is some weight and how it is spread. It keeps inertia as a squared
// radius of gyration, which stays in range whatever the weight is.
type lump struct {
	weight fixed.Num
	center fixed.Vec2
	spread fixed.Num
}

func (l lump) plus(m lump) lump {
	total, ok := l.weight.CheckedAdd(m.weight)
	if !ok {
		return lump{weight: fixed.Highest()}
	}
	share, apart := m.weight.SaturatingDiv(total), m.center.WrappingSub(l.center)
	between := apart.Dot(apart).WrappingMul(share).WrappingMul(one.WrappingSub(share))
	return lump{total, l.center.WrappingLerp(m.center, share), l.spread.WrappingLerp(m.spread, share).WrappingAdd(between)}
}

// area returns the shape as a lump whose weight is its area.
func (s *Shape) area() (sum lump) {
	points, r := s.Outline()
	if s.kind == round {
		a, b := points[0], points[len(points)-1]
		length, middle := a.Distance(b), a.WrappingAdd(b.WrappingSub(a).SaturatingDiv(fixed.Int(2)))
		rr, ll := r.WrappingMul(r), length.WrappingMul(length)
		// Each cap's own centre lies 4r/3π beyond the end of the line.
		caps := rr.DivInt(2).WrappingAdd(ll.DivInt(4)).WrappingAdd(length.WrappingMul(r).WrappingMulInt(4).SaturatingDiv(fixed.Pi().WrappingMulInt(3)))
		return lump{rr.WrappingMul(fixed.Pi()), middle, caps}.plus(lump{length.WrappingMul(r).WrappingMulInt(2), middle, ll.WrappingAdd(rr.WrappingMulInt(4)).DivInt(12)})
	}
	for i := 2; i < len(points); i++ {
		u, v, w := points[i-1].WrappingSub(points[0]), points[i].WrappingSub(points[0]), points[i].WrappingSub(points[i-1])
		center := points[0].WrappingAdd(u.WrappingAdd(v).SaturatingDiv(fixed.Int(3)))
		sum = sum.plus(lump{u.Cross(v).DivInt(2), center, u.Dot(u).WrappingAdd(v.Dot(v)).WrappingAdd(w.Dot(w)).DivInt(36)})
	}
	if r != zero {
		return sum.plus(rim(points, r))
	}
	return sum
}

// rim returns what rounding adds to a polygon: a strip along each edge, and a sector
// of a disc at each corner.
func rim(points []fixed.Vec2, r fixed.Num) (sum lump) {
	rr := r.Mul(r)
	for i, p := range points {
		q, next := points[(i+1)%len(points)], points[(i+2)%len(points)]
		normal, nextNormal := p.Sub(q).Normalize().Perp(), q.Sub(next).Normalize().Perp()
		length := p.Distance(q)
		sum = sum.plus(lump{length.Mul(r), p.Add(q).Add(normal.Scale(r)).Div(fixed.Int(2)), length.Mul(length).Add(rr).DivInt(12)})
		if angle := fixed.Atan2(normal.Cross(nextNormal), normal.Dot(nextNormal)); angle.Sign() > 0 {
			out := r.MulDiv(angle.DivInt(2).Sin().MulInt(4), angle.MulInt(3)) // to the sector's centre
			center := q.Add(normal.Add(nextNormal).Normalize().Scale(out))
			sum = sum.plus(lump{rr.Mul(angle).DivInt(2), center, rr.DivInt(2).Sub(out.Mul(out))})
		}
	}
	return sum
}

// A build is what follows from a body's shapes.
type build struct {
	mass   fixed.Num  // zero unless dynamic
	offset fixed.Vec2 // of the centre of mass, in the body's coordinates
	// gyration is the distance from the centre at which all the mass would have
	// the body's inertia; reach is that of its farthest point.
	gyration, reach fixed.Num
}

// weigh checks a body's shapes and works out its build.
func weigh(motion Motion, shapes []Shape) (b build, err error) {
	if err := checkShapes(motion, shapes); err != nil || motion == Static {
		return build{}, err
	}
	var sum lump
	if motion == Dynamic {
		if sum, err = totalMass(shapes); err != nil {
			return build{}, err
		}
	}
	b = build{mass: sum.weight, offset: sum.center, reach: minRadius}
	for i := range shapes {
		if s := &shapes[i]; !s.Sensor || s.Density != zero {
			points, radius := s.Outline()
			for _, p := range points {
				b.reach = b.reach.Max(p.Distance(b.offset).WrappingAdd(radius))
			}
		}
	}
	if b.gyration = b.reach; motion == Dynamic {
		b.gyration = sum.spread.SaturatingSqrt().Max(b.reach.DivInt(maxLeverage))
	}
	return b, checkUpTo("the distance from a moving body's centre to its edge", b.reach, maxReach)
}

func checkShapes(motion Motion, shapes []Shape) error {
	if len(shapes) > maxShapes {
		return fmt.Errorf("a body has %d shapes; split it into bodies of at most %d", len(shapes), maxShapes)
	}
	limit := int64(maxExtent)
	if motion != Static {
		limit = maxReach
	}
	for i := range shapes {
		if err := shapes[i].check(limit); err != nil {
			return fmt.Errorf("shape %d: %w", i, err)
		}
		if motion == Dynamic && shapes[i].kind == link {
			return fmt.Errorf("shape %d: a chain needs a static or kinematic body", i)
		}
	}
	return nil
}

func totalMass(shapes []Shape) (sum lump, err error) {
	for i := range shapes {
		part := shapes[i].area()
		part.weight = part.weight.SaturatingMulDiv(shapes[i].Density, one) // saturates
		sum = sum.plus(part)
	}
	if sum.weight == zero {
		return sum, errors.New("a dynamic body has no mass; give it a shape with an area and a density")
	}
	return sum, checkRange("mass (area times density)", sum.weight, minMass, fixed.Int(maxMass))
}
