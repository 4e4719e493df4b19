package render

import "github.com/isotick/isotick/view"

// The head-up display's panel, in a view's pixels.
const (
	hudMargin, hudPadding = 12, 12
	hudLine, hudText      = 21, 14
	hudGap                = 20
	hudPanel              = 0x0b1018e0
	hudLabel, hudValue    = 0xa9b4c4ff, 0xffffffff
)

// drawHUD lists the readouts in the top left corner.
func (p *Projector) drawHUD(readouts []view.Readout) {
	if len(readouts) == 0 || p.bare {
		return
	}
	width := 0.0
	for _, line := range readouts {
		width = max(width, hudText*(p.fonts.measure(line.Label, false)+p.fonts.measure(line.Text, true))+hudGap)
	}
	size := view.XY(width+2*hudPadding, float64(len(readouts))*hudLine+hudPadding)
	panel := view.Item{Space: view.TopLeft, At: size.Scale(0.5).Add(view.XY(hudMargin, hudMargin)), Size: size, Radius: 8, Fill: hudPanel}
	p.place(&panel)
	p.painter.Box(&panel)
	for i, line := range readouts {
		at := view.XY(hudMargin+hudPadding, hudMargin+hudPadding/2+(float64(i)+0.5)*hudLine)
		for _, text := range [...]view.Item{
			{Text: line.Label, At: at, Align: view.AlignLeft, Fill: hudLabel},
			{Text: line.Text, At: at.Add(view.XY(width, 0)), Align: view.AlignRight, Fill: hudValue, Bold: true},
		} {
			text.Space, text.Size = view.TopLeft, view.XY(0, hudText)
			p.place(&text)
			p.drawText(&text)
		}
	}
}
