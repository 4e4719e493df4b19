package main

import (
	"bytes"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

var stateRows = []row{
	{"save/10k", 1.2, save(10_000)},
	{"save/100k", 1.2, save(100_000)},
	{"restore/10k", 1.2, restore(10_000)},
	{"restore/100k", 1.2, restore(100_000)},
	{"hash/100k", 1.5, hashWorld},
	{"rollback/10k", 1.5, rollback},
	{"grid/2m", 0.15, gridTick},
}

const (
	componentBytes = 48 // of an entity in a heavy scene
	ringSize       = 8
)

// filled returns n bytes that are not zero, so that each has memory of its own.
func filled(n int) []byte { return bytes.Repeat([]byte{1}, n) }

func plainCopy(size int) sampler {
	to, from := filled(size), filled(size)
	return repeated(func() { copy(to, from) })
}

func savedScene(n int) (*scene, *ecs.Snapshot) {
	s, snapshot := heavyScene(n), new(ecs.Snapshot)
	must(s.Save(snapshot))
	return s, snapshot
}

// The rows below are for a world in which every block changes.

func save(entities int) func(int) (result, error) {
	return func(scale int) (result, error) {
		s, snapshot := savedScene(entities * scale)
		r := compare(after(s.changeAll(), func() { must(s.Save(snapshot)) }), plainCopy(snapshot.Size()))
		r.Note = fmt.Sprintf("%.2f bytes an entity beyond its components", float64(snapshot.Size())/float64(entities*scale)-componentBytes)
		return r, nil
	}
}

func restore(entities int) func(int) (result, error) {
	return func(scale int) (result, error) {
		s, snapshot := savedScene(entities * scale)
		return compare(after(s.changeAll(), func() { must(s.Restore(snapshot)) }), plainCopy(snapshot.Size())), nil
	}
}

func hashWorld(scale int) (result, error) {
	n := 100_000 * scale
	s, data := heavyScene(n), filled(n*componentBytes)
	return compare(after(s.changeAll(), func() { sink += uint64(s.Hash()) }), repeated(func() { sink += xxh3.Hash(data) })), nil
}

func rollback(scale int) (result, error) {
	n := 10_000 * scale
	s, confirmed := savedScene(n)
	var ring [ringSize]ecs.Snapshot
	changeAll := s.changeAll()
	ours := func() {
		must(s.Restore(confirmed))
		for i := range ring {
			must(s.Advance(1))
			changeAll()
			must(s.Save(&ring[i]))
		}
		sink += uint64(s.Hash())
	}
	values := pairs((confirmed.Size() + 15) / 16)
	state, copies := bytesOf(values), plainRing(ringSize+1, confirmed.Size())
	baseline := func() {
		copy(state, copies[ringSize])
		for i := range ringSize {
			plainMove(values[:n], values[n:])
			copy(copies[i], state)
		}
		sink += xxh3.Hash(state[:n*componentBytes])
	}
	return compare(repeated(ours), repeated(baseline)), nil
}

func plainRing(n, size int) [][]byte {
	ring := make([][]byte, n)
	for i := range ring {
		ring[i] = filled(size)
	}
	return ring
}

// gridTick times whole cycles of ticks, so that the full copy that each
// snapshot makes now and then is counted.
func gridTick(scale int) (result, error) {
	const width, writes, ticks, plainTicks = 2000, 1000, 32 * ringSize, ringSize
	height := 1000 * scale
	w := ecs.NewWorld()
	cells := ecs.RegisterGrid[uint16](w, "cells", width, height)
	random, indices := rng.New(1), make([]int32, ticks*writes*scale)
	for i := range indices {
		indices[i] = int32(random.IntN(width * height))
	}
	var ring [ringSize]ecs.Snapshot
	var value uint16
	ours := func() {
		for tick := range ticks {
			value++
			for _, index := range indices[tick*writes*scale:][:writes*scale] {
				cells.Set(int(index), value)
			}
			w.Save(&ring[tick%ringSize])
			sink += uint64(w.Hash())
		}
	}
	state, copies := filled(2*width*height), plainRing(ringSize, 2*width*height)
	baseline := func() {
		for tick := range plainTicks {
			copy(copies[tick], state)
			sink += xxh3.Hash(state)
		}
	}
	once := func(work func()) sampler { return func() float64 { return nanoseconds(work) } }
	return compare(per(ticks, once(ours)), per(plainTicks, once(baseline))), nil
}
