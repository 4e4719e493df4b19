package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

var coreRows = []row{
	{"kernel/10k", kernelLimit(), vectorKernel},
	{"parallel/2", 0.6, twoSystems},
}

func hasAVX512() bool { return cpuid.CPU.Supports(cpuid.AVX2, cpuid.AVX512F) }

func kernelLimit() float64 {
	if hasAVX512() {
		return 0.25
	}
	return 0.45
}

func vectorKernel(scale int) (result, error) {
	if !cpuid.CPU.Supports(cpuid.AVX2) || runtime.GOARCH != "amd64" {
		return result{}, skipped{errors.New("this processor has no AVX2")}
	}
	s := newScene().fill(10_000 * scale)
	dt := s.Rate().DT()
	over := func(integrate func([]position, []velocity, fixed.Num)) sampler {
		return repeated(func() {
			for _, columns := range s.movers.Columns() {
				pos, vel := columns.Get()
				integrate(pos, vel, dt)
			}
		})
	}
	r := compare(over(fixed.MulAddVecs[position, velocity]), over(scalarIntegrate))
	if r.Note = "AVX2"; hasAVX512() {
		r.Note = "AVX-512"
	}
	return r, nil
}

func scalarIntegrate(pos []position, vel []velocity, dt fixed.Num) {
	vel = vel[:len(pos)]
	for i := range pos {
		pos[i].Vec2 = pos[i].Add(vel[i].Scale(dt))
	}
}

//go:noinline
func churn(x uint64, n int) uint64 {
	for range n {
		x = (x ^ x>>29) * 0x9e3779b97f4a7c15
	}
	return x
}

func twoSystems(int) (result, error) {
	const systemTime, trial = 2 * time.Millisecond, 100_000
	if runtime.GOMAXPROCS(0) < 2 {
		return result{}, skipped{errors.New("it needs two cores")}
	}
	n := int(trial * float64(systemTime) / repeated(func() { sink += churn(sink, trial) })())
	tick := func(workers int) sampler {
		s := sim.New(1)
		for i := range 2 {
			name := fmt.Sprint("churn", i)
			state := ecs.Register[uint64](s.World, name)
			ecs.NewSpawner1(state).Spawn(uint64(i + 1))
			all := ecs.NewQuery1(state)
			s.AddSystem(sim.System{Name: name, Writes: []sim.Access{state}, Run: func(*sim.Step) {
				for _, row := range all.All() {
					*row.Get() = churn(*row.Get(), n)
				}
			}})
		}
		s.SetWorkers(workers)
		must(s.Start())
		return repeated(func() { must(s.Advance(1)) })
	}
	return compare(tick(2), tick(1)), nil
}
