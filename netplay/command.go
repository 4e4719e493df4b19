package netplay

import (
	"fmt"
	"time"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A commandQueue holds a seat's commands until a confirmed tick has them. They are
// numbered from 0 as the relay receives them, and enter the ticks in that order.
type commandQueue struct {
	pending []pendingCommand
	first   int64 // the number of the first of them
	next    int64 // the number of the next that a confirmed tick will have
}

type pendingCommand struct {
	command
	sent  time.Duration
	timed bool // the match was running then
}

var (
	errBacklog = fmt.Errorf("%w: %d are still on their way", ErrTooManyCommands, maxCommandsAhead)
	errRate    = fmt.Errorf("%w: the limit is %d KiB or %d commands a second", ErrTooManyCommands, commandBytesPerSec>>10, commandsPerSec)
)

// cost is how many bytes a command counts for. Zeros are not sent, and count only
// for the memory that they take when they have arrived.
func (m *command) cost() int {
	var packed wire.Encoder
	packed.Sparse(m.data)
	return commandOverhead + len(packed) + len(m.data)/zerosPerByte
}

// payFor returns when a sender's commands will be within the rate after one more, and
// whether that one may go now.
func payFor(paidOff, now time.Duration, cost int) (time.Duration, bool) {
	paidOff = max(paidOff, now) + max(time.Duration(cost)*time.Second/commandBytesPerSec, time.Second/commandsPerSec)
	return paidOff, paidOff-now <= commandBurst
}

func (c *Client) sendCommand(m command) (err error) {
	own, p := &c.controls, c.controls.players[m.player]
	paidOff, allowed := payFor(own.paidOff, c.now, m.cost())
	if !allowed {
		err = errRate
	} else if len(p.pending) >= maxCommandsAhead {
		err = errBacklog
	}
	if err != nil {
		c.status.RefusedCommands++
		return err
	}
	// A command that is predicted aims for a tick; any other takes the first.
	if c.run != nil && c.run.window > 0 {
		m.tick = own.open
	}
	own.paidOff, p.pending = paidOff, append(p.pending, pendingCommand{m, c.now, c.clock.phase == Playing})
	if c.stage >= stageAwaiting {
		c.link.send(&m)
	}
	return nil
}

// resend sends the commands that the relay has not received, on a new link.
func (q *commandQueue) resend(l *link, received int64) {
	if had := received - q.first; had < 0 || had > int64(len(q.pending)) { // another client had the seat
		q.pending, q.first = nil, received
	}
	for i := received - q.first; i < int64(len(q.pending)); i++ {
		l.send(&q.pending[i].command)
	}
}

// reach takes note that the seat's commands below a number are in confirmed ticks, and
// returns those that were pending.
func (q *commandQueue) reach(number int64) (done []pendingCommand) {
	n := min(max(number-q.first, 0), int64(len(q.pending)))
	done, q.pending, q.first, q.next = q.pending[:n], q.pending[n:], q.first+n, number
	return done
}

// confirm is reach for the seat's commands in the next confirmed tick.
func (q *commandQueue) confirm(tick *sim.ResolvedTick, seat sim.Seat) []pendingCommand {
	number := q.next
	for _, c := range tick.Commands {
		if c.Seat == seat {
			number++
		}
	}
	return q.reach(number)
}

func (c *Client) noteDelays(done []pendingCommand) {
	for _, command := range done {
		if command.timed {
			c.status.CommandDelay = max(c.status.CommandDelay, c.now-command.sent)
		}
	}
}
