package movingai

import (
	"io"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/lines"
	"github.com/isotick/isotick/pathfind"
)

// Water cannot be entered from land, so routes over land treat it as blocked.
const (
	openCells    = ".GS"
	blockedCells = "@OTW"
)

// ReadMap reads a .map file into a grid whose open cells have weight 1. The name
// is for errors.
func ReadMap(name string, r io.Reader) (*pathfind.Grid, error) {
	in := lines.NewReader(name, "a Moving AI file", r, maxLine)
	width, height, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	// The rows come first, so that a short file cannot claim a huge grid.
	rows, err := readRows(in, width, height)
	if err != nil {
		return nil, err
	}
	grid, err := pathfind.NewGrid(width, height)
	if err != nil {
		return nil, err
	}
	for y, row := range rows {
		for x, cell := range row {
			if strings.ContainsRune(openCells, cell) {
				grid.Set(pathfind.Point{X: int32(x), Y: int32(y)}, 1)
			}
		}
	}
	return grid, nil
}

func readHeader(in *lines.Reader) (width, height int, err error) {
	for {
		line, err := in.Next()
		if err != nil {
			return 0, 0, err
		}
		words := strings.Fields(strings.ToLower(line))
		switch line = strings.Join(words, " "); {
		case line == "type octile":
		case len(words) == 2 && words[0] == "width" && width == 0:
			width, err = readSide(in, words)
		case len(words) == 2 && words[0] == "height" && height == 0:
			height, err = readSide(in, words)
		case line == "map" && width > 0 && height > 0:
			return width, height, nil
		default:
			err = in.Errorf(`found %s, but a .map file begins with the lines "type octile", "height H", "width W" and "map"`, describe(line))
		}
		if err != nil {
			return 0, 0, err
		}
	}
}

func readSide(in *lines.Reader, words []string) (int, error) {
	side, err := strconv.Atoi(words[1])
	if err != nil || side < 1 || side > pathfind.MaxSide {
		return 0, in.Errorf("the %s is %.40q; use a whole number from 1 to %d", words[0], words[1], pathfind.MaxSide)
	}
	return side, nil
}

func readRows(in *lines.Reader, width, height int) ([]string, error) {
	var rows []string
	for {
		row, err := in.Next()
		unknown := strings.TrimLeft(row, openCells+blockedCells)
		switch {
		case err != nil:
			return nil, err
		case row == "" && len(rows) == height:
			return rows, nil
		case row == "":
			return nil, in.Errorf("the map ends after %d of its %d rows; is the file cut short?", len(rows), height)
		case len(rows) == height:
			return nil, in.Errorf("the map has more than its %d rows; correct the height", height)
		case unknown != "":
			return nil, in.Errorf("column %d holds %.1q; use one of %q for open cells and %q for blocked ones",
				len(row)-len(unknown)+1, unknown, openCells, blockedCells)
		case len(row) != width:
			return nil, in.Errorf("the row has %d cells, but the width is %d; correct one of them", len(row), width)
		}
		rows = append(rows, row)
	}
}
