//go:build !js

package main

import (
	"fmt"

	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/games/frontier"
)

func mapInfoCommand() cli.Command {
	return cli.Command{
		Name: "map info", Args: "DIR", Task: mapInfo{},
		Summary:  "Read a Frontier map, from a folder or built in, and summarise it",
		Examples: []string{"earth", "maps/europe --format json"},
	}
}

type mapInfo struct{}

func (mapInfo) Flags(*cli.Flags) {}

type mapReport struct{ frontier.Info }

func (mapInfo) Run(_ *cli.Shell, args []string) (cli.Report, error) {
	info, err := frontier.MapInfo(args[0])
	if err != nil {
		return nil, err
	}
	return mapReport{info}, nil
}

func (r mapReport) Print(p *cli.Page) {
	p.Row("name", r.Name)
	p.Row("size", fmt.Sprintf("%d × %d", r.Width, r.Height))
	p.Row("land tiles", r.LandTiles)
	p.Row("nations", r.Nations)
	p.Row("terrain SHA-256", r.TerrainSHA256)
}
