//go:build !js

package sound

import (
	"context"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// latency is what the device and the player each hold.
const latency = 30 * time.Millisecond

// device opens the sound device, which a process can do only once.
var device = sync.OnceValues(func() (*oto.Context, error) {
	output, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: Rate, ChannelCount: 2, Format: oto.FormatSignedInt16LE, BufferSize: latency})
	if err != nil {
		return nil, err
	}
	<-ready
	return output, output.Err()
})

// Serve sends the mixer's stream to the sound device, until the context ends.
func (m *Mixer) Serve(ctx context.Context) error {
	output, err := device()
	if err != nil {
		return err
	}
	player := output.NewPlayer(m)
	player.SetBufferSize(int(2*latency*Rate/time.Second) * frameSize)
	player.Play()
	<-ctx.Done()
	player.Pause()
	return nil
}
