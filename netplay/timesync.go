package netplay

import "time"

const (
	sampleMemory = 16                     // samples that an offset's mean spans
	firstSamples = 4                      // needed before a client may play
	cushion      = 20 * time.Millisecond  // the least room left for a late packet
	maxCushion   = 200 * time.Millisecond // the most left for lost ones
	outlier      = 50 * time.Millisecond  // how far beyond the usual spread one sample can pull
	maxFrame     = 50 * time.Millisecond  // of the owner's, that inputs allow for
	slewDivisor  = 20                     // a clock runs at most a twentieth fast or slow
	maxSlew      = 500 * time.Millisecond // beyond this error a clock jumps
	freeze       = 250 * time.Millisecond // between two updates, after which arrival times are in doubt
	sentMemory   = 256                    // datagrams whose times are kept
)

// An offset estimates the relay's time less the client's, as packets in one
// direction show it. So it includes their time on the way.
type offset struct {
	mean, deviation time.Duration
	samples         int
	guessed         bool
}

func (o *offset) note(sample time.Duration) {
	if o.samples = min(o.samples+1, sampleMemory); o.samples == 1 {
		o.mean = sample
		return
	}
	miss := sample - o.mean
	if reach := 2*o.spread() + outlier; o.samples == sampleMemory {
		miss = min(max(miss, -reach), reach)
	}
	o.mean += miss / time.Duration(o.samples)
	o.deviation += (miss.Abs() - o.deviation) / time.Duration(o.samples)
}

// noteLate takes a sample that may be too low by any amount. It serves only until
// there is a sound one.
func (o *offset) noteLate(sample time.Duration) {
	if o.samples == 0 && (!o.guessed || sample > o.mean) {
		o.mean, o.guessed = sample, true
	}
}

// spread is how far from the mean nearly all samples lie.
func (o *offset) spread() time.Duration { return o.deviation * 5 / 2 }

// A timeSync keeps a client's two clocks, each an offset from its own time to
// the relay's. By the input clock a tick closes when its input must leave; by the
// play clock, when it should be stepped. Between them lies the input delay.
type timeSync struct {
	up, down    offset
	upLoss      share
	sent        [sentMemory]time.Duration // by serial
	echoed      serial
	frame       time.Duration // between two updates
	updated     time.Duration
	input, play time.Duration
	// An owner without threads, such as a Web Worker, sees a packet only once it
	// runs again, and would take its own freeze for a slow connection.
	awake, thawed time.Duration // the latest update, and the latest after a freeze
}

func (t *timeSync) noteUpdate(now time.Duration) {
	if now-t.awake > freeze {
		t.thawed = now
	}
	t.awake = now
}

func (t *timeSync) noteSent(now time.Duration, s serial) { t.sent[s%sentMemory] = now }

// notePulse takes the newest pulse, and the serial last sent.
func (t *timeSync) notePulse(now time.Duration, p *pulse, latest serial) {
	if now-t.awake > freeze || t.sent[p.echo%sentMemory] < t.thawed { // it may have waited for the owner
		t.down.noteLate(p.sent - now)
	} else {
		t.down.note(p.sent - now)
	}
	if t.upLoss = p.loss; p.echo != t.echoed && (latest-p.echo)%serials < sentMemory {
		t.echoed = p.echo
		t.up.note(p.sent - p.held - t.sent[p.echo%sentMemory])
	}
}

func (t *timeSync) settled() bool { return t.up.samples >= firstSamples }

func (t *timeSync) roundTrip() time.Duration {
	if t.up.samples == 0 {
		return 0
	}
	return max(t.up.mean-t.down.mean, 0)
}

// A leeway is what a client's settings allow its clocks.
type leeway struct {
	period time.Duration // of a tick
	window time.Duration // of prediction
	delay  time.Duration // the least between input and play
}

// lossCushion is the time that the spare copies of a datagram take.
func (l leeway) lossCushion(loss share) time.Duration {
	return min(max(time.Duration(spares(loss))*min(l.period, heartbeat), cushion), maxCushion)
}

// steer moves the clocks toward where they should be: inputs just in time, and
// play as soon after them as the window reaches. Unless smooth, they jump.
func (t *timeSync) steer(now time.Duration, l leeway, downLoss share, smooth bool) {
	elapsed := now - t.updated
	t.updated = now
	t.frame += (min(elapsed, maxFrame) - t.frame) / sampleMemory

	input := t.up.mean + t.up.spread() + l.lossCushion(t.upLoss) + t.frame
	arrival := t.down.mean - t.down.spread() - l.lossCushion(downLoss)
	t.input = approach(t.input, input, elapsed, smooth)
	t.play = min(approach(t.play, min(input-l.delay, arrival+l.window), elapsed, smooth), t.input)
}

func approach(from, to, elapsed time.Duration, smooth bool) time.Duration {
	if !smooth || (to-from).Abs() > maxSlew {
		return to
	}
	step := elapsed / slewDivisor
	return from + min(max(to-from, -step), step)
}
