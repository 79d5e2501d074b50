package client

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sightgrid/sightgrid/internal/testkit/property"
	"github.com/sightgrid/sightgrid/simulate/link"
)

func flush(e *Endpoint) (datagrams [][]byte) {
	e.Flush(func(d []byte) { datagrams = append(datagrams, bytes.Clone(d)) })
	return datagrams
}

func must(tb interface{ Fatal(...any) }, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

func discard([]byte) {}

func TestMessagesShareDatagramsButCopiesDoNot(t *testing.T) {
	for _, c := range []struct {
		sender Endpoint
		want   int
	}{
		{Endpoint{FixedCopies: 1}, 1},
		{Endpoint{FixedCopies: 2}, 2},
		{Endpoint{FixedCopies: 9}, 3},
		{Endpoint{FixedCopies: 1, Ungrouped: true}, 3},
		{Endpoint{FixedCopies: 3, Ungrouped: true}, 7},
	} {
		e := &c.sender
		must(t, errors.Join(e.Send([]byte("move")), e.SendImportant([]byte("shot")), e.SendImportant([]byte("hit"))))
		if got := len(flush(e)); got != c.want || len(flush(e)) != 0 {
			t.Errorf("%d copies, ungrouped %v: %d datagrams, want %d", e.FixedCopies, e.Ungrouped, got, c.want)
		}
	}
}

func TestEveryMessageThatArrivesIsDeliveredOnce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		sender := Endpoint{Session: 7, FixedCopies: rapid.IntRange(0, 3).Draw(t, "copies"), Ungrouped: rapid.Bool().Draw(t, "ungrouped")}
		want := map[string]int{}
		for i, size := range rapid.SliceOfN(rapid.IntRange(0, MaxMessage), 1, 20).Draw(t, "sizes") {
			body := bytes.Repeat([]byte{byte(i)}, size)
			want[string(body)]++
			must(t, sender.enqueue(body, rapid.Bool().Draw(t, "important")))
		}
		datagrams := flush(&sender)
		receiver, got := Endpoint{Session: 7}, map[string]int{}
		for _, d := range rapid.Permutation(slices.Repeat(datagrams, 2)).Draw(t, "order") {
			must(t, receiver.Receive(0, d, func(m []byte) { got[string(m)]++ }))
		}
		if !maps.Equal(got, want) {
			t.Fatalf("delivered %d different messages, want %d", len(got), len(want))
		}
	})
}

func TestAnyOneCopyIsEnough(t *testing.T) {
	sender := Endpoint{FixedCopies: 3}
	must(t, sender.SendImportant([]byte("shot")))
	for i, d := range flush(&sender) {
		var got string
		must(t, new(Endpoint).Receive(0, d, func(m []byte) { got += string(m) }))
		if got != "shot" {
			t.Errorf("copy %d delivered %q", i, got)
		}
	}
}

func TestAMessageTooLongForADatagramIsRefused(t *testing.T) {
	var e Endpoint
	if err := e.Send(make([]byte, MaxMessage+1)); !errors.Is(err, ErrTooLong) || len(flush(&e)) != 0 {
		t.Errorf("error is %v", err)
	}
}

// converse has sender send four datagrams a frame for 30 s over the named link,
// and hear the receiver's reports over a perfect one.
func converse(t *testing.T, sender, receiver *Endpoint, start time.Duration, name string) {
	l, err := link.Parse(name)
	must(t, err)
	channel, inFlight := l.Channel(1, 1), map[time.Duration][][]byte{}
	for now := start; now < start+30*time.Second; now += ms {
		if now%frame == 0 {
			for range 4 {
				must(t, sender.Send(nil))
				datagram := flush(sender)[0]
				if delay, arrives := channel.Send(); arrives {
					due := now + delay.Round(ms)
					inFlight[due] = append(inFlight[due], datagram)
				}
			}
			must(t, receiver.Send(nil))
			must(t, sender.Receive(now, flush(receiver)[0], discard))
		}
		for _, d := range inFlight[now] {
			must(t, receiver.Receive(now, d, discard))
		}
	}
}

func TestCopiesFollowTheLossAsItChanges(t *testing.T) {
	var sender, receiver Endpoint
	if sender.Copies() != MaxCopies {
		t.Errorf("%d copies before anything is known", sender.Copies())
	}
	for i, c := range []struct {
		link   string
		missed float64 // lost, or held back for long
		copies int
	}{
		{"wifi", 0, 1},
		{"lossy-75", 0.42, 3},
		{"loss=2%", 0.02, 2},
		{"lossy-90", 0.18, 3},
		{"3g-2,loss=0", 0, 1}, // reordering alone is not loss
	} {
		converse(t, &sender, &receiver, time.Duration(i)*30*time.Second, c.link)
		if math.Abs(sender.Loss()-c.missed) > 0.07 || sender.Copies() != c.copies {
			t.Errorf("%s: loss %.3f and %d copies, want %.2f and %d", c.link, sender.Loss(), sender.Copies(), c.missed, c.copies)
		}
	}
}

func TestCostlyCopiesAreSentMoreSparingly(t *testing.T) {
	sender := Endpoint{CopyCost: 200 * ms}
	converse(t, &sender, new(Endpoint), 0, "lossy-90")
	if sender.Copies() != 2 {
		t.Errorf("%d copies", sender.Copies())
	}
}

func TestDatagramsSentToASleepingRadioAreNotLoss(t *testing.T) {
	for _, resumed := range []bool{true, false} {
		var sender, receiver Endpoint
		for n := range 100 {
			must(t, sender.Send(nil))
			datagram := flush(&sender)[0]
			if n == 80 && resumed {
				receiver.Resume()
			}
			if n < 60 || n >= 80 {
				must(t, receiver.Receive(time.Duration(n)*frame, datagram, discard))
			}
		}
		if loss := receiver.meter.report(); (loss < 5) != resumed {
			t.Errorf("resumed %v: reports a loss of %d/255", resumed, loss)
		}
	}
}

func TestARestartedPeerIsHeardAtOnceAndItsFormerSelfIsNot(t *testing.T) {
	var receiver Endpoint
	heard := 0
	deliver := func(datagrams [][]byte) {
		for _, d := range datagrams {
			must(t, receiver.Receive(0, d, func([]byte) { heard++ }))
		}
	}
	// Epoch 0 is that of a peer who counts plainly from 1.
	former, restarted := Endpoint{sequence: 1}, Endpoint{}
	must(t, former.SendImportant([]byte("shot")))
	must(t, restarted.SendImportant([]byte("shot")))
	before, after := flush(&former), flush(&restarted)
	for _, datagrams := range [][][]byte{before[:1], after[:1], before[1:], after[1:]} {
		deliver(datagrams)
	}
	if heard != 2 || receiver.PeerRestarts() != 1 {
		t.Errorf("heard %d shots and %d restarts, want 2 and 1", heard, receiver.PeerRestarts())
	}
}

func sample(tb testing.TB) []byte {
	e := Endpoint{FixedCopies: 1, sequence: 1 << countBits}
	must(tb, errors.Join(e.Send([]byte("move")), e.SendImportant([]byte("shot"))))
	return flush(&e)[0]
}

func TestTheDatagramFormatIsAsDocumented(t *testing.T) {
	// The checksum was worked out bit by bit, outside Go.
	if got, want := string(sample(t)), "\xda\x7c\x7e\xd8\xff\x81\x80\x80\x80\x01\x08move\x09\x01shot"; got != want {
		t.Errorf("datagram is %q, want %q", got, want)
	}
}

func TestDamagedAndStrayDatagramsAreRefused(t *testing.T) {
	good := sample(t)
	stray := seal(bytes.Clone(good), 1)
	bad := [][]byte{stray, append(bytes.Clone(good), 0)}
	for i := range good {
		flipped := bytes.Clone(good)
		flipped[i] ^= 0x10
		bad = append(bad, good[:i], flipped)
	}
	for _, d := range bad {
		err := new(Endpoint).Receive(0, d, func(m []byte) { t.Errorf("%q delivered %q", d, m) })
		if !errors.Is(err, ErrMalformed) {
			t.Errorf("%q: error is %v", d, err)
		}
	}
}

// The fuzzer's bytes get a correct checksum, or none would reach the decoder.
func FuzzReceive(f *testing.F) {
	f.Add(sample(f)[checksumSize:])
	f.Add([]byte("\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x00"))
	f.Add([]byte("\x00\x01\x03\x00x"))
	f.Fuzz(func(t *testing.T, data []byte) {
		datagram := seal(append(make([]byte, checksumSize), data...), 0)
		var e Endpoint
		delivered := 0
		count := func(m []byte) { delivered += 1 + len(m) }
		if err := e.Receive(0, datagram, count); err != nil {
			if delivered > 0 || !reflect.DeepEqual(&e, &Endpoint{}) {
				t.Fatal("a malformed datagram had an effect")
			}
			return
		}
		once := delivered
		for now := range time.Duration(3) {
			must(t, e.Receive(now*time.Second, datagram, count))
		}
		if once == 0 || once > len(data) || delivered != once || e.Copies() < 1 || e.Copies() > MaxCopies {
			t.Fatalf("delivered %d, then %d, from %d bytes; %d copies", once, delivered-once, len(data), e.Copies())
		}
	})
}

func BenchmarkAFrameOfEightMessages(b *testing.B) {
	var sender, receiver Endpoint
	body := make([]byte, 27)
	b.ReportAllocs()
	for now := time.Duration(0); b.Loop(); now += frame {
		for range 8 {
			must(b, sender.Send(body))
		}
		sender.Flush(func(d []byte) { must(b, receiver.Receive(now, d, discard)) })
	}
}
