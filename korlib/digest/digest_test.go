package digest

import (
	"bytes"
	"crypto"
	"crypto/hmac"
	_ "crypto/md5"
	"crypto/pbkdf2"
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/korlib/sched"
)

// Go's own implementations are the oracle.
var oracles = map[Algorithm]crypto.Hash{MD5: crypto.MD5, SHA1: crypto.SHA1, SHA256: crypto.SHA256, SHA384: crypto.SHA384, SHA512: crypto.SHA512}

func randomBytes(count int) []byte {
	data := make([]byte, count)
	rand.NewChaCha8([32]byte{byte(count)}).Read(data)
	return data
}

func TestEveryLengthInPieces(t *testing.T) {
	sched.HostThread(false)
	for algorithm, oracle := range oracles {
		for length := range 400 {
			message, key, keyed := randomBytes(length), randomBytes(length/2), length%3 == 0
			want := oracle.New()
			if keyed {
				want = hmac.New(oracle.New, key)
			}
			want.Write(message)

			var got, whole [maxSize]byte
			first := New(algorithm, keyed, key)
			first.Write(key)
			first.Reset()
			first.Write(message[:length/3])
			first.Sum(got[:])
			second := first.Clone()
			first.Free()
			second.Write(message[length/3 : length/2])
			second.Write(message[length/2:])
			size := second.Sum(got[:])
			second.Free()
			Sum(algorithm, keyed, key, message, whole[:])
			if !bytes.Equal(got[:size], want.Sum(nil)) || got != whole {
				t.Fatalf("%v of %d bytes, keyed %v: got %x and %x, want %x", oracle, length, keyed, got[:size], whole, want.Sum(nil))
			}
		}
	}
}

func TestDeriveKey(t *testing.T) {
	for algorithm, oracle := range oracles {
		for i, length := range []int{1, 20, 64, 150} {
			password, salt, iterations := randomBytes(i*50), randomBytes(i*9), 1+i*i
			want, err := pbkdf2.Key(oracle.New, string(password), salt, iterations, length)
			got := make([]byte, length)
			if DeriveKey(algorithm, password, salt, iterations, got); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%v: got %x, want %x (%v)", oracle, got, want, err)
			}
		}
	}
}
