package sdk

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// unusedLimit is how long the cache keeps an entry that no build asks for.
const unusedLimit = 14 * 24 * time.Hour

// cached returns the cache's folder for key, which must hold everything that
// affects its contents. If there is none, fill makes it in a scratch folder that
// is then renamed, so concurrent builds see a whole entry or none.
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
	entry := filepath.Join(parent, fmt.Sprintf("%s-%x", kind, hash.Sum(nil)[:16]))
	if _, err := os.Stat(entry); err == nil {
		os.Chtimes(entry, time.Time{}, time.Now()) // fails harmlessly in a read-only cache
		return entry, nil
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
	if err := os.Rename(scratch, entry); err != nil && !os.IsExist(err) {
		return "", err
	}
	return entry, nil
}

func prune(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedLimit {
			os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
}
