package host

import (
	"syscall/js"
	"time"
)

// port is the global through which page/worker.js and the host find each other.
const port = "isotickWorker"

// InWorker reports whether page/worker.js started this program.
func InWorker() bool { return js.Global().Get(port).Truthy() }

// ServeWorker serves the page that owns this Web Worker, and never returns.
// The worker keeps the timer: a goroutine that was always due would keep the
// page's messages out.
func ServeWorker(config Config) {
	worker := js.Global().Get(port)
	h := New(config, func(data []byte, binary bool) {
		if binary {
			worker.Call("send", bytesForJS(data))
		} else {
			worker.Call("send", string(data))
		}
	})
	joining(h)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		h.Receive([]byte(args[0].String()))
		return nil
	})
	advance := js.FuncOf(func(js.Value, []js.Value) any {
		return h.Advance(time.Now()).Seconds() * 1000
	})
	worker.Call("ready", receive, advance)
	select {}
}
