// Makeearth draws Frontier's built-in Earth from Natural Earth's coasts and
// lakes and NOAA's ETOPO5 elevations. docs/how-to/frontier-maps.md says where to get
// them.
//
// Usage:
//
//	makeearth LAND.json LAKES.json ETOPO5.cdf FOLDER
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 5 {
		fmt.Fprintln(os.Stderr, "usage: makeearth LAND.json LAKES.json ETOPO5.cdf FOLDER")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		fmt.Fprintln(os.Stderr, "makeearth:", err)
		os.Exit(1)
	}
}

func run(landFile, lakesFile, reliefFile, folder string) error {
	land, landErr := readPolygons(landFile, "land")
	lakes, lakesErr := readPolygons(lakesFile, "lakes")
	relief, reliefErr := readRelief(reliefFile)
	if err := errors.Join(landErr, lakesErr, reliefErr); err != nil {
		return err
	}
	earth, err := drawEarth(land, lakes, relief)
	if err != nil {
		return err
	}
	var image bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&image, earth); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "image.png"), image.Bytes(), 0o666),
		os.WriteFile(filepath.Join(folder, "info.json"), infoJSON(), 0o666),
	)
}
