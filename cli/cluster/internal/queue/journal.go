package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A journal is one subject of a stream. Each message is published on the condition that
// the subject's last is the writer's own, and a claim is such a message too. So
// JetStream lets exactly one claim through, and refuses the earlier writer from then on.
const (
	journalStream = "ISOTICK_LIVE"
	journalPrefix = "isotick.live."

	ownerHeader = "Isotick-Owner"
	nonceHeader = "Isotick-Nonce" // tells whether a message whose answer was lost is there
	markHeader  = "Isotick-Mark"

	markMore     = "more" // the record goes on in the next message
	markClaimed  = "claimed"
	markReleased = "released"

	// headerRoom is what a message keeps free of the server's largest payload.
	headerRoom = 1024
	// appendTime bounds one attempt. It is short, since a match waits for it.
	appendTime = time.Second
)

// ErrFenced means that another process has claimed a journal, or that it is gone.
var ErrFenced = errors.New("the journal is no longer this process's")

// Journals are lists of records that each have one writer at a time.
type Journals struct {
	cluster *Cluster
	owner   string

	sightings map[string]*sighting // by subject
	looked    time.Time
}

// A sighting is how long a journal has been seen not to grow.
type sighting struct {
	messages uint64
	since    time.Time
	last     *jetstream.RawStreamMsg // nil until it has been asked for
}

// Journals returns the journals for a process with a name of its own.
func (c *Cluster) Journals(owner string) *Journals { return &Journals{cluster: c, owner: owner} }

// Heartbeat is how often a writer must append, if only an empty record.
func (js *Journals) Heartbeat() time.Duration { return js.cluster.Lease / 4 }

// stream leaves one that exists as it is, so that an operator may give it replicas.
func (js *Journals) stream(ctx context.Context) (jetstream.Stream, error) {
	stream, err := js.cluster.js.Stream(ctx, journalStream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return js.cluster.js.CreateStream(ctx, jetstream.StreamConfig{Name: journalStream, Subjects: []string{journalPrefix + ">"}})
	}
	return stream, err
}

// A Journal is one that this process writes.
type Journal struct {
	*Journals
	subject string
	last    uint64 // the sequence number of its last message
}

// Create returns an empty journal.
func (js *Journals) Create(id string) *Journal {
	return &Journal{Journals: js, subject: journalPrefix + id}
}

// Append returns when the server has stored a record. It waits for as long as that is down.
func (j *Journal) Append(ctx context.Context, record []byte) error {
	for {
		size, mark := len(record), ""
		if room := max(int(j.cluster.conn.MaxPayload())-headerRoom, headerRoom); size > room {
			size, mark = room, markMore
		}
		if err := j.insist(ctx, j.message(mark, record[:size])); err != nil || mark == "" {
			return err
		}
		record = record[size:]
	}
}

func (j *Journal) message(mark string, data []byte) *nats.Msg {
	m := &nats.Msg{Subject: j.subject, Data: data, Header: nats.Header{ownerHeader: {j.owner}, nonceHeader: {rand.Text()[:10]}}}
	if m.Header.Set(jetstream.ExpectedLastSubjSeqHeader, strconv.FormatUint(j.last, 10)); mark != "" {
		m.Header.Set(markHeader, mark)
	}
	return m
}

func (j *Journal) insist(ctx context.Context, m *nats.Msg) error {
	for told := false; ; {
		err := j.publish(ctx, m)
		if err == nil || errors.Is(err, ErrFenced) || ctx.Err() != nil || j.cluster.conn.IsClosed() {
			return err
		}
		if !told && j.cluster.Connected() {
			told = true
			j.cluster.Note("NATS: %v; a match waits until it can be stored", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
}

var errOffline = errors.New("there is no connection")

// publish makes one attempt.
func (j *Journal) publish(ctx context.Context, m *nats.Msg) error {
	if !j.cluster.Connected() {
		return errOffline
	}
	ctx, cancel := context.WithTimeout(ctx, appendTime+time.Duration(len(m.Data))*requestTime/(1<<20))
	defer cancel()
	ack, refusal := j.cluster.js.PublishMsg(ctx, m, jetstream.WithRetryAttempts(0))
	if refusal == nil {
		j.last = ack.Sequence
		return nil
	}
	last, err := j.lastMessage(ctx)
	switch {
	case err != nil || last.Sequence == j.last:
		return cmp.Or(err, refusal)
	case last.Header.Get(nonceHeader) != m.Header.Get(nonceHeader):
		return ErrFenced
	}
	j.last = last.Sequence
	return nil
}

// lastMessage returns one with the sequence number 0 if there is none.
func (j *Journal) lastMessage(ctx context.Context) (*jetstream.RawStreamMsg, error) {
	stream, err := j.stream(ctx)
	if err != nil {
		return nil, err
	}
	last, err := stream.GetLastMsgForSubject(ctx, j.subject)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return &jetstream.RawStreamMsg{}, nil
	}
	return last, err
}

// Release lets others claim the journal without waiting for the lease to end.
func (j *Journal) Release() error {
	ctx, cancel := context.WithTimeout(context.Background(), appendTime)
	defer cancel()
	last, err := j.lastMessage(ctx) // an append may have been cut short
	if err != nil || last.Header.Get(ownerHeader) != j.owner {
		return err
	}
	j.last = last.Sequence
	return j.publish(ctx, j.message(markReleased, nil))
}

// Remove deletes the journal.
func (j *Journal) Remove() error {
	ctx, cancel := context.WithTimeout(context.Background(), requestTime)
	defer cancel()
	stream, err := j.stream(ctx)
	if err != nil {
		return err
	}
	return stream.Purge(ctx, jetstream.WithPurgeSubject(j.subject))
}

// Claim takes the wanted journals that were released, that were this process's before
// a restart, or that have not grown for a lease. Call it often, from one goroutine.
func (js *Journals) Claim(ctx context.Context, wanted func(id string) bool, take func(id string, j *Journal, records [][]byte)) error {
	stream, err := js.look(ctx)
	if err != nil {
		return err
	}
	for subject, seen := range js.sightings {
		id := strings.TrimPrefix(subject, journalPrefix)
		if !wanted(id) {
			continue
		}
		j := js.Create(id)
		if seen.last == nil {
			if seen.last, err = j.lastMessage(ctx); err != nil {
				return err
			}
		}
		header := seen.last.Header
		if seen.last.Sequence == 0 || header.Get(markHeader) != markReleased && header.Get(ownerHeader) != js.owner && js.looked.Sub(seen.since) < js.cluster.Lease {
			continue
		}
		j.last = seen.last.Sequence
		delete(js.sightings, subject)
		records, err := j.claim(ctx, stream)
		if err == nil {
			take(id, j, records)
		} else if !errors.Is(err, ErrFenced) {
			return err
		}
	}
	return nil
}

// look brings the sightings up to date. Time in which NATS did not answer counts
// against no lease, since the writers could not reach it either.
func (js *Journals) look(ctx context.Context) (stream jetstream.Stream, err error) {
	before := js.sightings
	if js.sightings = map[string]*sighting{}; !js.cluster.Connected() {
		return nil, errOffline
	}
	ctx, cancel := context.WithTimeout(ctx, js.Heartbeat()+retryPause)
	defer cancel()
	if stream, err = js.stream(ctx); err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(journalPrefix+">"))
	if err != nil {
		return nil, err
	}
	js.looked = time.Now()
	for subject, messages := range info.State.Subjects {
		if js.sightings[subject] = before[subject]; before[subject] == nil || before[subject].messages != messages {
			js.sightings[subject] = &sighting{messages: messages, since: js.looked}
		}
	}
	return stream, nil
}

// claim fences the earlier writer off, and then reads all that it wrote.
func (j *Journal) claim(ctx context.Context, stream jetstream.Stream) (records [][]byte, err error) {
	end := j.last
	if err := j.publish(ctx, j.message(markClaimed, nil)); err != nil {
		return nil, err
	}
	consumer, err := stream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{FilterSubjects: []string{j.subject}, InactiveThreshold: requestTime})
	if err != nil {
		return nil, err
	}
	messages, err := consumer.Messages()
	if err != nil {
		return nil, err
	}
	defer messages.Stop()
	defer context.AfterFunc(ctx, messages.Stop)()
	var record []byte
	for beat := time.Now(); ; {
		m, err := messages.Next(jetstream.NextMaxWait(requestTime))
		if err != nil {
			return nil, err
		}
		switch mark := m.Headers().Get(markHeader); {
		case mark == markMore:
			record = append(record, m.Data()...)
		case mark == "" && len(m.Data()) > 0:
			records, record = append(records, append(record, m.Data()...)), nil
		default: // a writer may have died in the middle of a record
			record = nil
		}
		if place, err := m.Metadata(); err != nil || place.Sequence.Stream >= end {
			return records, err
		}
		if time.Since(beat) > j.Heartbeat() {
			if beat, err = time.Now(), j.Append(ctx, nil); err != nil {
				return nil, err
			}
		}
	}
}
