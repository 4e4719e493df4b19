//go:build !js

package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// framing holds the settings of a command that draws.
type framing struct {
	size   image.Point // a side of zero follows from the other and the camera
	seat   int         // -1 for the first if there is one
	camera view.Camera
}

func (fr *framing) flags(f *Flags) {
	f.Func("size", "draw `WIDTHxHEIGHT` pixels, or a WIDTH with the camera's shape (default 1280)", fr.setSize)
	f.Func("camera", "show the world around `X,Y,WIDTH` instead of what the game's camera does", fr.setCamera)
	fr.seat = -1
	Number(f, &fr.seat, "seat", 0, sim.MaxSeats, "look from seat `N`, or 0 as a spectator (default 1, if there is one)")
}

func (fr *framing) setSize(text string) error {
	var sides [2]int
	for i, side := range strings.SplitN(strings.ToLower(text), "x", 2) {
		n, err := strconv.Atoi(strings.TrimSpace(side))
		if sides[i] = n; err != nil || n < render.MinSide || n > render.MaxSide {
			return fmt.Errorf("write it as 1280x720 or 1280, with sides from %d to %d", render.MinSide, render.MaxSide)
		}
	}
	fr.size = image.Pt(sides[0], sides[1])
	return nil
}

func (fr *framing) setCamera(text string) error {
	var numbers []float64
	for word := range strings.SplitSeq(text, ",") {
		if n, err := strconv.ParseFloat(strings.TrimSpace(word), 64); err == nil && math.Abs(n) < 1e9 {
			numbers = append(numbers, n)
		}
	}
	if strings.Count(text, ",") != 2 || len(numbers) != 3 || numbers[2] <= 0 {
		return errors.New("write it as 1000,300,400: the centre, and a width above 0")
	}
	fr.camera = view.Camera{Center: view.XY(numbers[0], numbers[1]), Size: view.XY(numbers[2], 0)}
	return nil
}

// studio starts the game's view. Its stage is not yet among the layers.
func (fr *framing) studio(p *playback) (*render.Studio, error) {
	if p.game.View == nil {
		return nil, fmt.Errorf("%s has no view to draw; set the View of its Game", p.Header.Game)
	}
	seat, seats := fr.seat, p.player.Sim.Seats()
	if seat < 0 {
		seat = min(seats, 1)
	} else if seat > seats {
		return nil, Usagef("there is no seat %d: the match has %s, and 0 is a spectator's", seat, Plural(seats, "seat"))
	}
	viewpoint := view.Viewpoint{Seat: sim.Seat(seat), Names: p.Header.Names}
	return render.NewStudio(p.game.View, p.player.Sim.Reader(), render.Framing{Viewpoint: viewpoint, Size: fr.size, Camera: fr.camera})
}
