package host

import (
	"errors"
	"syscall/js"

	"github.com/isotick/isotick/netplay"
)

// A workerLine is a Line of page/line.js, which owns the socket.
type workerLine struct{ js.Value }

func (l *workerLine) dial()                 { l.Call("dial") }
func (l *workerLine) send(p netplay.Packet) { l.Call("send", bytesForJS(p.Data), p.Reliable) }
func (l *workerLine) hangUp()               { l.Call("hangUp") }

// A ticket is the body of "join".
type ticket struct {
	Match string `json:"match"` // the path of its routes
	Token string `json:"token"`
}

// joining lets a worker's host take part in a server's match.
func joining(h *Host) {
	// A line that has hung up says no more, so all that is heard is the present one's.
	hear := js.FuncOf(func(_ js.Value, args []js.Value) any {
		switch event, detail := args[0].String(), args[1]; event {
		case "packet":
			packet := make([]byte, detail.Length())
			js.CopyBytesToGo(packet, detail)
			h.shared.receive(packet)
		case "stream":
			h.shared.connect(netplay.Stream)
		case "datagrams":
			h.shared.connect(netplay.Datagrams)
		case "broken":
			h.shared.client.Disconnect(errors.New(detail.String()))
		case "refused":
			h.shared.leave(errors.New(detail.String()))
		}
		return nil
	})
	Handle(h, "join", func(t ticket) (any, error) {
		_, err := h.share(&workerLine{js.Global().Get(port).Call("line", t.Match, t.Token, hear)})
		return nil, err
	})
}

func bytesForJS(data []byte) js.Value {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	return bytes
}
