package sdk

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"
)

// unusedLimit is how long the cache keeps an entry that no build asks for.
const unusedLimit = 14 * 24 * time.Hour

// cached returns the cache's folder for key, which must hold everything that
// affects its contents. If there is none, fill makes it in a scratch folder that
// is then renamed, so concurrent builds see a whole entry or none. A damaged one is made again.
func cached(kind string, key []string, fill func(folder string) error) (string, error) {
	parent, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for Redline's cache: %w", err)
	}
	parent = filepath.Join(parent, "redline")
	hash := sha256.New()
	for _, part := range key {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	entry := filepath.Join(parent, fmt.Sprintf("%s-%x", kind, hash.Sum(nil)[:12]))
	if _, err := os.Stat(entry); err == nil {
		if isIntact(entry) {
			os.Chtimes(entry, time.Time{}, time.Now()) // fails harmlessly in a read-only cache
			return entry, nil
		}
		if err := os.RemoveAll(entry); err != nil {
			return "", fmt.Errorf("the cache is damaged: %w; delete %s", err, parent)
		}
	}

	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", fmt.Errorf("cannot make Redline's cache: %w; set XDG_CACHE_HOME to a writable folder", err)
	}
	prune(parent)
	scratch, err := os.MkdirTemp(parent, "scratch-")
	if err != nil {
		return "", fmt.Errorf("cannot write to Redline's cache: %w; set XDG_CACHE_HOME to a writable folder", err)
	}
	defer os.RemoveAll(scratch)
	if err := fill(scratch); err != nil {
		return "", err
	}
	sum, err := checksum(scratch)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(scratch, checksumFile), sum, 0o666); err != nil {
		return "", err
	}
	if err := os.Rename(scratch, entry); err != nil && !os.IsExist(err) {
		return "", err
	}
	return entry, nil
}

const checksumFile = "checksum"

// checksum covers the names and contents of an entry's files.
func checksum(entry string) ([]byte, error) {
	files, err := os.ReadDir(entry)
	if err != nil {
		return nil, err
	}
	var sum []byte
	for _, file := range files {
		if file.Name() != checksumFile {
			data, err := os.ReadFile(filepath.Join(entry, file.Name()))
			if err != nil {
				return nil, err
			}
			sum = fmt.Appendf(sum, "%08x %s\n", crc32.ChecksumIEEE(data), file.Name())
		}
	}
	return sum, nil
}

func isIntact(entry string) bool {
	want, _ := os.ReadFile(filepath.Join(entry, checksumFile))
	got, err := checksum(entry)
	return err == nil && len(want) > 0 && bytes.Equal(got, want)
}

func prune(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedLimit {
			os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
}
