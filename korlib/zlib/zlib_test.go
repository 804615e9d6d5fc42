package zlib

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	gozlib "compress/zlib"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// Go's own implementations are the oracle, in both directions.

const bareBits, zlibBits, gzipBits = -15, 15, 31

func TestMain(m *testing.M) {
	sched.HostThread(false)
	m.Run()
}

// samples returns data that is empty, random, skewed, wordy and periodic.
func samples(random *rand.Rand) [][]byte {
	var noise, skewed, words []byte
	vocabulary := strings.Fields("the quick brown fox jumps over a lazy dog and then runs far away from everything")
	for len(words) < 250_000 {
		words = append(append(words, vocabulary[random.IntN(len(vocabulary))]...), ' ')
		noise = append(noise, byte(random.Uint32()), byte(random.Uint32()))
	}
	// Frequencies that grow as Fibonacci's numbers do make the deepest Huffman tree.
	for symbol, a, b := byte(0), 1, 2; symbol < 21; symbol, a, b = symbol+1, b, a+b {
		skewed = append(skewed, bytes.Repeat([]byte{symbol}, a)...)
	}
	random.Shuffle(len(skewed), func(i, j int) { skewed[i], skewed[j] = skewed[j], skewed[i] })
	return [][]byte{nil, {7}, []byte("abcabcabcabc"), noise, skewed, words, make([]byte, 200_000), bytes.Repeat(noise[:windowSize], 5)}
}

// escaped keeps buffers off the goroutine's stack, which may move.
var escaped [][]byte

func addressOf(data []byte) magic.Address {
	escaped = append(escaped[:0], data)
	return magic.AddressOf(unsafe.SliceData(data))
}

// pump offers input to call in pieces of up to most bytes, with as much room, until that stops or needs more.
func pump(s *Stream, input []byte, most int, random *rand.Rand, call func() Status) (output, rest []byte, status Status) {
	room := make([]byte, most)
	for status == OK || status == NoProgress && len(input) > 0 {
		offered, size := min(len(input), 1+random.IntN(most)), 1+random.IntN(most)
		s.In, s.InSize, s.Out, s.OutSize = addressOf(input), uint32(offered), addressOf(room), uint32(size)
		status = call()
		output, input = append(output, room[:size-int(s.OutSize)]...), input[offered-int(s.InSize):]
	}
	runtime.KeepAlive(room)
	return output, input, status
}

func inflateAll(packed []byte, windowBits int32, most int, random *rand.Rand) (plain, rest []byte, status Status) {
	var s Stream
	StartInflate(&s, windowBits)
	defer End(&s)
	return pump(&s, packed, most, random, func() Status { return Inflate(&s) })
}

func deflateSome(s *Stream, plain []byte, flush Flush, random *rand.Rand) []byte {
	body, _, _ := pump(s, plain, 9000, random, func() Status { return Deflate(s, NoFlush) })
	tail, _, _ := pump(s, nil, 9000, random, func() Status { return Deflate(s, flush) })
	return append(body, tail...)
}

func pack(plain []byte, windowBits int32, level int) []byte {
	var packed bytes.Buffer
	var w interface {
		io.WriteCloser
		Flush() error
	}
	switch windowBits {
	case bareBits:
		w, _ = flate.NewWriter(&packed, level)
	case zlibBits:
		w, _ = gozlib.NewWriterLevel(&packed, level)
	default:
		g, _ := gzip.NewWriterLevel(&packed, level)
		g.Name, g.Comment, g.Extra = "name", "comment", make([]byte, len(plain)%300)
		w = g
	}
	w.Write(plain[:len(plain)/3])
	w.Flush()
	w.Write(plain[len(plain)/3:])
	w.Close()
	return packed.Bytes()
}

func unpack(packed []byte, windowBits int32) (plain []byte, err error) {
	var r io.Reader = bytes.NewReader(packed)
	switch windowBits {
	case bareBits:
		r = flate.NewReader(r)
	case zlibBits:
		r, err = gozlib.NewReader(r)
	default:
		r, err = gzip.NewReader(r)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func TestInflateInPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i, plain := range samples(random) {
		for j, level := range []int{flate.NoCompression, flate.HuffmanOnly, 1, 6} {
			windowBits := []int32{bareBits, zlibBits, gzipBits}[(i+j)%3]
			packed := append(pack(plain, windowBits, level), "what follows"...)
			for _, most := range []int{3, 40, 100_000} {
				got, rest, status := inflateAll(packed, windowBits, most, random)
				if status != StreamEnd || !bytes.Equal(got, plain) || string(rest) != "what follows" {
					t.Errorf("sample %d, level %d, pieces of %d: status %d after %d of %d bytes, with %d left",
						i, level, most, status, len(got), len(plain), len(rest))
				}
			}
		}
	}
}

func TestDeflate(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i, plain := range samples(random) {
		for j, setting := range [][2]int32{{0, 0}, {1, 0}, {4, 1}, {-1, 0}, {9, 0}, {6, huffmanOnly}, {6, runLength}, {6, fixedCodes}} {
			windowBits := []int32{bareBits, zlibBits, gzipBits}[(i+j)%3]
			var s Stream
			StartDeflate(&s, setting[0], windowBits, setting[1])
			packed := deflateSome(&s, plain, Finish, random)
			End(&s)
			if got, err := unpack(packed, windowBits); err != nil || !bytes.Equal(got, plain) {
				t.Errorf("sample %d, setting %v: %d of %d bytes came back: %v", i, setting, len(got), len(plain), err)
			}
			if theirs := len(pack(plain, windowBits, 6)); setting[0] == -1 && len(packed) > theirs+theirs/20+100 {
				t.Errorf("sample %d takes %d bytes, and in Go %d", i, len(packed), theirs)
			}
		}
	}
}

func TestSyncMakesAllInputReadable(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	plain := samples(random)[5]
	var s Stream
	StartDeflate(&s, -1, bareBits, 0)
	defer End(&s)
	var packed []byte
	for done := 0; done < len(plain); {
		size := min(len(plain)-done, random.IntN(1<<random.IntN(18)))
		packed = append(packed, deflateSome(&s, plain[done:done+size], Sync, random)...)
		done += size
		if got, _ := unpack(packed, bareBits); !bytes.Equal(got, plain[:done]) {
			t.Fatalf("%d of %d bytes can be read", len(got), done)
		}
	}
}

func TestDamagedDataIsJudgedAsGoJudgesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	plain := samples(random)[5][:600]
	for _, windowBits := range []int32{bareBits, zlibBits} {
		good := pack(plain, windowBits, 6)
		for range 1500 {
			packed := bytes.Clone(good[:len(good)-random.IntN(8)/7*random.IntN(len(good))])
			packed[random.IntN(len(packed))] ^= 1 << random.IntN(8)
			want, err := unpack(packed, windowBits)
			if got, _, status := inflateAll(packed, windowBits, 50, random); (status == StreamEnd) != (err == nil) || err == nil && !bytes.Equal(got, want) {
				t.Fatalf("%x: status %d, and Go says %v", packed, status, err)
			}
		}
	}
}

func TestGzipChecksums(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	header := []byte{0x1f, 0x8b, deflateMethod, gzipHasSum, 0, 0, 0, 0, 0, 3}
	sum := crc32.ChecksumIEEE(header)
	good := append(header, byte(sum), byte(sum>>8), 3, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	for damaged, want := range map[int]Status{-1: StreamEnd, 1: BadData, 4: BadData, 11: BadData, 14: BadData, 21: BadData} {
		packed := bytes.Clone(good)
		if damaged >= 0 {
			packed[damaged]++
		}
		if _, _, status := inflateAll(packed, gzipBits, 5, random); status != want {
			t.Errorf("with byte %d damaged the status is %d, want %d", damaged, status, want)
		}
	}
}
