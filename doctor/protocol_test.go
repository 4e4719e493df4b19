package doctor

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestPinnedFrame(t *testing.T) {
	const frame = "\n\x1eisotick-doctor 1 23 3\n" + `{"op":"play","until":9}` + "a\nb"
	var sent, noise bytes.Buffer
	if err := writeFrame(&sent, request{Op: opPlay, Until: 9}, []byte("a\nb")); err != nil || sent.String() != frame {
		t.Errorf("wrote %q, %v", &sent, err)
	}
	var r request
	long := strings.Repeat("x", 10000)
	data, err := readFrame(bufio.NewReader(strings.NewReader(long+frame)), &noise, &r)
	if err != nil || r.Until != 9 || string(data) != "a\nb" || noise.String() != long+"\n" {
		t.Errorf("read %+v, %q, %v after %d bytes of noise", r, data, err, noise.Len())
	}
}

func FuzzFrame(f *testing.F) {
	f.Add([]byte("noise\n\x1eisotick-doctor 1 12 1\n{\"trace\":{}}x"))
	f.Add([]byte("\x1eisotick-doctor 1 60 0\n" + `{"trace":{"tasks":[{"name":"a"},{"changed":{"b":"00"}}]}}   `))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var r reply
		data, err := readFrame(bufio.NewReader(bytes.NewReader(stream)), io.Discard, &r)
		if len(data) > len(stream) {
			t.Errorf("%d bytes came from %d", len(data), len(stream))
		}
		if err == nil && r.Trace != nil && len(pairUp(r.Trace, &trace{})) != len(r.Trace.Tasks) {
			t.Error("a task was lost")
		}
	})
}

func TestCommandsAreSplitAtSpacesOutsideQuotes(t *testing.T) {
	for line, words := range map[string]string{
		` qemu-aarch64  ./game `:          `["qemu-aarch64" "./game"] <nil>`,
		`"C:\My Games\old.exe" '' a"b c"`: `["C:\\My Games\\old.exe" "" "ab c"] <nil>`,
		`echo $HOME;`:                     `["echo" "$HOME;"] <nil>`,
		`'open`:                           `[] a ' is never closed`,
		` `:                               `[] it names no program`,
	} {
		if split, err := splitWords(line); fmt.Sprintf("%q %v", split, err) != words {
			t.Errorf("%s: got %q, %v", line, split, err)
		}
	}
}
