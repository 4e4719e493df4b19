package render

import (
	"cmp"
	"image/color"
	"slices"
)

// channelBits is how much of each channel tells colours apart for a palette.
const channelBits = 6

// A quantizer picks a palette for the pixels it is shown, by cutting their
// colours into boxes, always the one that is served worst.
type quantizer struct {
	bins    []bin
	places  [1 << (3 * channelBits)]int32 // in bins, plus one
	entries [1 << (3 * channelBits)]uint8 // in the palette
}

// A bin counts pixels of nearly one colour.
type bin struct {
	key   int
	count float64
	sum   [3]float64
}

func keyOf(rgb []uint8) int {
	const drop = 8 - channelBits
	return int(rgb[0]>>drop)<<(2*channelBits) | int(rgb[1]>>drop)<<channelBits | int(rgb[2]>>drop)
}

func (q *quantizer) add(rgb []uint8) {
	key := keyOf(rgb)
	if q.places[key] == 0 {
		q.bins = append(q.bins, bin{key: key})
		q.places[key] = int32(len(q.bins))
	}
	b := &q.bins[q.places[key]-1]
	b.count++
	for channel := range b.sum {
		b.sum[channel] += float64(rgb[channel])
	}
}

// entry returns the place in the latest palette for a pixel that was added.
func (q *quantizer) entry(rgb []uint8) uint8 { return q.entries[keyOf(rgb)] }

// extend fills a palette up to 256 colours, and forgets the pixels.
func (q *quantizer) extend(palette color.Palette) color.Palette {
	if len(q.bins) == 0 {
		return palette
	}
	boxes := []box{newBox(q.bins)}
	for len(palette)+len(boxes) < 256 && len(boxes[0].bins) > 1 {
		low, high := boxes[0].cut()
		boxes = append(boxes[1:], low, high)
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
	}
	for _, b := range boxes {
		for _, bin := range b.bins {
			q.places[bin.key], q.entries[bin.key] = 0, uint8(len(palette))
		}
		palette = append(palette, color.RGBA{uint8(b.mean[0] + 0.5), uint8(b.mean[1] + 0.5), uint8(b.mean[2] + 0.5), 0xff})
	}
	q.bins = q.bins[:0]
	return palette
}

// A box is the bins that share one entry of the palette.
type box struct {
	bins    []bin
	mean    [3]float64
	channel int     // along which they differ most
	spread  float64 // the squared error along it
}

func newBox(bins []bin) box {
	b := box{bins: bins}
	for channel := range b.mean {
		var count, sum, spread float64
		for i := range bins {
			count, sum = count+bins[i].count, sum+bins[i].sum[channel]
		}
		b.mean[channel] = sum / count
		for i := range bins {
			off := bins[i].sum[channel]/bins[i].count - b.mean[channel]
			spread += off * off * bins[i].count
		}
		if spread > b.spread {
			b.channel, b.spread = channel, spread
		}
	}
	return b
}

// cut divides a box of several bins at its mean.
func (b *box) cut() (low, high box) {
	below := 0
	for i, bin := range b.bins {
		if bin.sum[b.channel]/bin.count < b.mean[b.channel] {
			b.bins[i], b.bins[below] = b.bins[below], bin
			below++
		}
	}
	below = min(max(below, 1), len(b.bins)-1)
	return newBox(b.bins[:below]), newBox(b.bins[below:])
}
