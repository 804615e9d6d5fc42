package redline

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// WriteFile saves the image. The file at path is replaced whole or not at all,
// and never if it is one of the inputs.
func (image *Image) WriteFile(path string) error {
	data, err := image.Format.encode(image.Image.ELF, image.commandLine)
	if err != nil {
		return err
	}
	if image.Format == ELF {
		return image.write(path, data, 0o777)
	}
	return image.write(path, data, 0o666)
}

// WriteReport saves other data about the image, with WriteFile's care.
func (image *Image) WriteReport(path string, data []byte) error {
	return image.write(path, data, 0o666)
}

func (image *Image) write(path string, data []byte, mode fs.FileMode) error {
	existing, err := os.Stat(path)
	switch {
	case err != nil:
		err = replaceFile(path, data, mode)
	case !existing.Mode().IsRegular(): // a device or pipe must stay what it is
		err = os.WriteFile(path, data, mode)
	case image.isInput(existing):
		err = errors.New("it is an input")
	default:
		var target string
		if target, err = filepath.EvalSymlinks(path); err == nil {
			err = replaceFile(target, data, mode)
		}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // its path may be the temporary file's
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; choose another output", path, err)
	}
	return nil
}

func (image *Image) isInput(file fs.FileInfo) bool {
	for _, input := range image.inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, file) {
			return true
		}
	}
	return false
}

func replaceFile(path string, data []byte, mode fs.FileMode) error {
	temporary := filepath.Join(filepath.Dir(path), ".redline-"+rand.Text())
	defer os.Remove(temporary)
	// A child forked meanwhile would hold the file open for writing, and Linux would refuse to execute it.
	syscall.ForkLock.RLock()
	err := os.WriteFile(temporary, data, mode)
	syscall.ForkLock.RUnlock()
	if err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
