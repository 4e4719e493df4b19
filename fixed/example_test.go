package fixed_test

import (
	"fmt"

	"github.com/isotick/isotick/fixed"
)

func Example() {
	speed := fixed.MustParse("2.5")
	ship, port := fixed.Vec2{}, fixed.Vec2{X: fixed.Int(30), Y: fixed.Int(40)}

	heading := port.Sub(ship).Normalize()
	fmt.Println("heading", heading, "at", heading.Angle(), "radians")
	fmt.Println("arrives in", ship.Distance(port).Div(speed).Ceil(), "ticks")
	// Output:
	// heading (0.6, 0.8) at 0.927295218 radians
	// arrives in 20 ticks
}

func ExampleMulAddVecs() {
	type Position struct{ fixed.Vec2 }
	type Velocity struct{ fixed.Vec2 }
	positions := make([]Position, 2)
	velocities := []Velocity{{fixed.Vec2{X: fixed.Int(8)}}, {fixed.Vec2{Y: fixed.Int(-2)}}}

	fixed.MulAddVecs(positions, velocities, fixed.Ratio(1, 4))
	fmt.Println(positions)
	// Output: [(2, 0) (0, -0.5)]
}

func ExampleVecs() {
	type Position struct{ fixed.Vec2 }
	column := []Position{{}, {fixed.Vec2{X: fixed.Int(3)}}}
	fixed.Vecs(column)[0].Y = fixed.Int(7)
	fmt.Println(column)
	// Output: [(0, 7) (3, 0)]
}

func ExampleParse() {
	fmt.Println(fixed.Parse("1e-3"))
	_, err := fixed.Parse("1,5")
	fmt.Println(err)
	// Output:
	// 0.001 <nil>
	// number "1,5": invalid syntax; write a decimal such as 12, -0.25 or 1e-3
}

func ExampleNum_SaturatingMul() {
	n := fixed.Int(50000)
	fmt.Println(n.SaturatingMul(n) == fixed.Highest(), n.WrappingMul(n))

	defer func() { fmt.Println(recover()) }()
	n.Mul(n)
	// Output:
	// true -1794967296
	// fixed: Mul(50000, 50000) overflows the range of ±2147483648; if that is intended, use WrappingMul or SaturatingMul
}
