package sdk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// filesIn returns the paths in folder that have one of the extensions, in order.
func filesIn(folder string, extensions ...string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	var paths []string
	for _, entry := range entries {
		if slices.Contains(extensions, extension(entry.Name())) && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, err
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// stem returns a file's name without its folder or extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func copyFiles(paths []string, folder string) error {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(path)), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
