package shrink_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ulikunitz/xz/lzma"

	"github.com/isotick/isotick/internal/web/shrink"
)

// echoes returns noise with repeats of every length, near and far, some of them
// at the distance of an earlier one.
func echoes(random *rand.Rand, size int) (data []byte) {
	distances := []int{1, 1, 1, 1}
	for data = []byte{0xff}; len(data) < size; data = append(data, byte(random.IntN(256))) {
		i := random.IntN(len(distances))
		if random.IntN(2) == 0 {
			distances[i] = 1 + random.IntN(min(len(data), 1<<random.IntN(20)))
		}
		for range random.IntN(1 << random.IntN(10)) {
			data = append(data, data[len(data)-distances[i]])
		}
	}
	return data[:size]
}

func TestAnotherDecoderReadsWhatIsPacked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{1, 12, 13, 14, 300, 5000, 400_000} {
		data := echoes(random, size)
		packed := shrink.Pack(data)
		reader, err := lzma.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) || len(packed) > 100+size/8 {
			t.Errorf("%d bytes became %d and then %d, with %v", size, len(packed), len(got), err)
		}
	}
}

const (
	header = "\x00asm\x01\x00\x00\x00"
	before = "\x05\x03\x01\x00\x01" // one page of memory
	after  = "\x00\x02\x01x"        // a custom section
	// "cd" at 5, and "ab" at 1.
	segments = "\x0b\x0f\x02" + "\x00\x41\x05\x0b\x02cd" + "\x00\x41\x01\x0b\x02ab"
)

func TestSegmentsBecomeOne(t *testing.T) {
	const want = header + before + "\x0b\x0d\x01\x00\x41\x00\x0b\x07\x00ab\x00\x00cd" + after
	if got := shrink.JoinSegments([]byte(header + before + segments + after)); string(got) != want {
		t.Errorf("got %q", got)
	}
	for name, wasm := range map[string]string{
		"counted": header + "\x0c\x01\x02" + segments,
		"passive": header + "\x0b\x04\x01\x01\x01a",
		"cut":     header + segments[:9],
	} {
		if got := shrink.JoinSegments([]byte(wasm)); string(got) != wasm {
			t.Errorf("a %s section became %q", name, got)
		}
	}
}

func FuzzJoinSegments(f *testing.F) {
	f.Add([]byte(header + before + segments + after))
	f.Fuzz(func(t *testing.T, wasm []byte) {
		if once := shrink.JoinSegments(wasm); !slices.Equal(shrink.JoinSegments(once), once) {
			t.Error("a second pass changes it")
		}
	})
}
