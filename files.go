package redline

import (
	"fmt"
	"io/fs"
	"os"
	"testing/fstest"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/boot"
)

// withFiles adds a ramdisk of a project's content and of a folder, if there are any.
func withFiles(platform link.Platform, content map[string]string, folder string) (link.Platform, error) {
	if len(content) == 0 && folder == "" {
		return platform, nil
	}
	gathered := fstest.MapFS{}
	for name, path := range content {
		data, err := os.ReadFile(path)
		if err != nil {
			return platform, fmt.Errorf("cannot pack the project's content: %w", err)
		}
		gathered[name] = &fstest.MapFile{Data: data, Mode: 0o644}
	}
	trees := []fs.FS{gathered}
	if folder != "" {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return platform, fmt.Errorf("%s is not a folder: check the path of the files to pack", folder)
		}
		trees = append(trees, os.DirFS(folder))
	}
	archive, err := boot.Ramdisk(trees...)
	if err != nil {
		return platform, fmt.Errorf("cannot pack the program's files: %w", err)
	}
	return boot.WithRamdisk(platform, archive), nil
}
