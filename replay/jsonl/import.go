package jsonl

import (
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// Import turns the rows of an export into a replay, and returns its number of
// ticks. It asks typesFor once, for the game that the header names. If the rows
// have no claim and no end, the replay is left unfinished too, and the error is
// [replay.ErrIncomplete]. The name is for errors.
func Import(name string, from io.Reader, to io.Writer, typesFor func(*replay.Header) *Types) (sim.Tick, error) {
	im := &importer{rowReader: newRowReader(name, from)}
	header, err := im.readStart(name)
	if err != nil {
		return 0, err
	}
	if im.writer, err = replay.NewWriter(to, header); err != nil {
		return 0, fmt.Errorf("%s:%d: %w", name, im.headerLine, err)
	}
	im.types, im.version, im.next = typesFor(header), header.Version, header.Start
	if err = im.readTicks(); err == nil {
		err = im.readEnding()
	}
	return im.next - header.Start, err
}

type importer struct {
	rowReader
	row        row // the next to be used
	headerLine int
	version    sim.Version
	types      *Types
	writer     *replay.Writer
	held       held
	next       sim.Tick
}

// advance moves to the next row, unless the present one gave an error.
func (im *importer) advance(err error) error {
	if err != nil {
		return im.blame(err)
	}
	im.row, err = im.rowReader.next()
	return err
}

func (im *importer) readStart(name string) (*replay.Header, error) {
	if err := im.advance(nil); err != nil {
		return nil, err
	}
	if im.headerLine = im.Number(); im.row.typ != typeHeader {
		return nil, im.Errorf("an export starts with its header; to make a replay of ticks alone, use \"run --inputs\" with --record")
	}
	header, err := parseHeader(im.row.Fields)
	pieces := pieceReader{header: header, sizes: map[int]int{}}
	defer pieces.pieces.Discard()
	for err = im.advance(err); err == nil && (im.row.typ == typeAsset || im.row.typ == typeSnapshot); {
		err = im.advance(pieces.add(im.row, im.Number()))
	}
	if err != nil {
		return nil, err
	}
	return header, pieces.unpack(name)
}

func (im *importer) readTicks() (err error) {
	for err == nil && im.row.typ == typeTick {
		err = im.advance(im.readTick())
	}
	return err
}

func (im *importer) readTick() error {
	row, err := parseTick(im.row.Fields, im.Number())
	switch {
	case err != nil:
		return err
	case row.tick.Index > im.next:
		return fmt.Errorf("there is a gap: this is tick %d, but tick %d is next", row.tick.Index, im.next)
	}
	if err := im.types.resolve(row); err != nil {
		return err
	}
	im.next++
	return im.writer.Write(im.held.apply(row))
}

func (im *importer) readEnding() (err error) {
	if im.row.typ == "" {
		if err := im.writer.Flush(); err != nil {
			return err
		}
		return im.Errorf("%w, at tick %d", replay.ErrIncomplete, im.next)
	}
	var claims *replay.Claims
	if im.row.typ == typeClaim {
		claims, err = im.types.parseClaims(im.row.Fields, im.version)
	}
	if err == nil {
		err = im.writer.Finish(claims)
	}
	if err != nil || claims != nil {
		err = im.advance(err)
	}
	if err == nil && im.row.typ == typeEnd {
		err = im.advance(im.row.Finish())
	}
	if err == nil && im.row.typ != "" {
		err = im.blame(errors.New("a row of type " + im.row.typ + " is out of place; the order is header, assets, snapshot, ticks, claim, end"))
	}
	return err
}
