package tiled

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"
)

// parseXML returns the root element, or nil after an error.
func (f *file) parseXML(text string) *node {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			f.failf("it is neither JSON nor XML: %w", err)
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			return f.element(decoder, start, 0)
		}
	}
}

func (f *file) element(decoder *xml.Decoder, start xml.StartElement, depth int) *node {
	line, _ := decoder.InputPos()
	n := f.newNode(start.Name.Local, line)
	for _, a := range start.Attr {
		n.set(a.Name.Local, a.Value)
	}
	if depth > maxDepth {
		n.failf("it is nested more than %d deep", maxDepth)
	}
	var text []byte
	for f.err == nil {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.EndElement:
			n.text = string(text)
			return n
		case xml.CharData:
			text = append(text, token...)
		case xml.StartElement:
			if token.Name.Local == "tile" && (n.name == "data" || n.name == "chunk") {
				text, err = append(append(text, gidOf(token)...), ','), decoder.Skip() // as CSV, which takes far less memory
			} else {
				n.add(f.element(decoder, token, depth+1))
			}
		}
		if err != nil {
			f.failf("%w", err)
		}
	}
	return nil
}

func gidOf(tile xml.StartElement) string {
	for _, a := range tile.Attr {
		if a.Name.Local == "gid" {
			return cmp.Or(a.Value, "0")
		}
	}
	return "0"
}
