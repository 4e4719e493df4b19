package main

import (
	"container/heap"
	"errors"
	"flag"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"

	"github.com/isotick/isotick/crowd"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/pathfind/movingai"
	"github.com/isotick/isotick/sim"
)

var rvo2 = flag.String("rvo2", "", "take the crowd's baseline from a `program` that, given the rows and the ticks, prints RVO2's nanoseconds for a step")

var navigationRows = []row{{"flow/512", 0.2, flowField}, {"crowd/10k", 1, crowdStep}}

// flowField times a new field, up to the cell that is farthest from its goal.
func flowField(int) (result, error) {
	path, err := refdata.Find("movingai/random512-10-0.map")
	if err != nil {
		return result{}, skipped{err}
	}
	all, err := movingai.Load(path, path+".scen")
	if err != nil {
		return result{}, err
	}
	grid, goal := all.Grid, all.Queries[0].To
	farthest, want := plainDijkstra(grid, goal)
	if got, _ := pathfind.NewFlowField(grid, goal).Cost(farthest); got != want {
		return result{}, fmt.Errorf("the field's greatest cost is %d, and Dijkstra's %d", got, want)
	}
	var ours, theirs []float64
	for range 15 {
		ours = append(ours, nanoseconds(func() { pathfind.NewFlowField(grid, goal).Cost(farthest) }))
		theirs = append(theirs, nanoseconds(func() { plainDijkstra(grid, goal) }))
	}
	return result{Ours: median(ours), Baseline: median(theirs)}, nil
}

type visit struct {
	cost int64
	x, y int
}

type visits []visit

func (v visits) Len() int           { return len(v) }
func (v visits) Less(i, j int) bool { return v[i].cost < v[j].cost }
func (v visits) Swap(i, j int)      { v[i], v[j] = v[j], v[i] }
func (v *visits) Push(x any)        { *v = append(*v, x.(visit)) }

func (v *visits) Pop() any {
	last := (*v)[len(*v)-1]
	*v = (*v)[:len(*v)-1]
	return last
}

// plainDijkstra finds every cell's cost to a goal, and returns the dearest cell.
func plainDijkstra(grid *pathfind.Grid, goal pathfind.Point) (farthest pathfind.Point, cost int64) {
	width, height := grid.Size()
	weights, costs := grid.Weights(), make([]int64, width*height)
	open := func(x, y int) bool { return x >= 0 && y >= 0 && x < width && y < height && weights[y*width+x] != 0 }
	for i := range costs {
		costs[i] = math.MaxInt64
	}
	queue := &visits{{0, int(goal.X), int(goal.Y)}}
	costs[int(goal.Y)*width+int(goal.X)] = 0
	for queue.Len() > 0 {
		v := heap.Pop(queue).(visit)
		if v.cost > costs[v.y*width+v.x] {
			continue
		}
		farthest, cost = pathfind.Point{X: int32(v.x), Y: int32(v.y)}, v.cost
		for y := v.y - 1; y <= v.y+1; y++ {
			for x := v.x - 1; x <= v.x+1; x++ {
				length := int64(pathfind.Straight)
				if x != v.x && y != v.y {
					if length = pathfind.Diagonal; !open(x, v.y) || !open(v.x, y) {
						continue
					}
				}
				if through := v.cost + length*int64(weights[v.y*width+v.x]); open(x, y) && through < costs[y*width+x] {
					costs[y*width+x] = through
					heap.Push(queue, visit{through, x, y})
				}
			}
		}
	}
	return farthest, cost
}

// crowdStep gives the mean step of two blocks that march through each other. Each side
// runs in turn, and keeps its fastest run.
func crowdStep(scale int) (result, error) {
	const ticks, runs = 300, 3
	rows, r := 100*scale, result{Ours: math.Inf(1)}
	for range runs {
		s, err := armies(rows).New(sim.Config{})
		if err != nil {
			return result{}, err
		}
		r.Ours = min(r.Ours, nanoseconds(func() { must(s.Advance(ticks)) })/ticks)
		if *rvo2 == "" {
			break
		}
		output, err := exec.Command(*rvo2, strconv.Itoa(rows), strconv.Itoa(ticks)).Output()
		theirs, unread := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
		if err := errors.Join(err, unread); err != nil {
			return result{}, fmt.Errorf("%s gave no time: %w", *rvo2, err)
		}
		if r.Baseline == 0 || theirs < r.Baseline {
			r.Baseline = theirs
		}
	}
	return r, nil
}

// armies has two blocks of 50 columns, with a unit in each cell. Every 100 rows of a
// block head for one goal behind the other block.
func armies(rows int) *sim.Rules {
	const width, margin = 300, 50
	return &sim.Rules{Name: "armies", Rate: sim.Rate{Ticks: 20, Seconds: 1}, Setup: func(s *sim.Simulation, _ sim.Config) error {
		grid, err := pathfind.Follow(ecs.RegisterGrid[bool](s.World, "ground", width, rows+2*margin), func(pathfind.Point, bool) uint8 { return 1 })
		if err != nil {
			return err
		}
		position := ecs.Register[fixed.Vec2](s.World, "position")
		units, err := crowd.New(s, position, crowd.Config{Grid: grid})
		if err != nil {
			return err
		}
		spawner, agent := ecs.NewSpawner2(position, units.Agents), crowd.Agent{Radius: fixed.Ratio(2, 5), Speed: fixed.Int(4)}
		for i := range int32(100 * rows) {
			side, y := i%100/50, i/100
			e := spawner.Spawn(units.Centre(pathfind.Point{X: 95 + i%100 + 10*side, Y: margin + y}), agent)
			units.Move(units.Centre(pathfind.Point{X: 290 - 280*side, Y: margin + y/100*100 + 50}), e)
		}
		return nil
	}}
}
