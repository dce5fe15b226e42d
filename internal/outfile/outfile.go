// Package outfile writes output files whole or not at all.
//
// Each file is first written under a temporary name beside its place, and only then renamed over it.
// A symbolic link is followed and kept, and a file that is replaced keeps its owner, group and
// permissions. Where that cannot be, as for a file that is mounted into a container, the file is
// written in place. So is a device, a pipe, or a descriptor such as /dev/fd/3.
package outfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A File is what to write, and where.
type File struct {
	Path string
	Data []byte
}

// IsNull reports whether path names the device that discards what is written to it.
func IsNull(path string) bool {
	return path == os.DevNull || runtime.GOOS == "windows" && strings.EqualFold(path, os.DevNull)
}

// IsStream reports whether path names a device, a pipe or a descriptor, which has no folder and
// cannot be read back.
func IsStream(path string) bool {
	to, _ := locate(path)
	return to.stream
}

// Check reports why path could not be written, so that a long job can fail before it starts.
func Check(path string) error {
	to, err := locate(path)
	if err == nil {
		err = to.stage(nil)
		to.discard()
	}
	return describe(path, err)
}

// Write writes the files. It replaces none until all are on the disk, and none once ctx is done.
func Write(ctx context.Context, files ...File) error {
	targets := make([]target, len(files))
	defer func() {
		for i := range targets {
			targets[i].discard()
		}
	}()
	for i, file := range files {
		var err error
		if targets[i], err = locate(file.Path); err == nil {
			err = targets[i].stage(file.Data)
		}
		if err != nil {
			return describe(file.Path, err)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for i, file := range files {
		if err := targets[i].commit(file.Data); err != nil && targets[i].stream {
			return describe(file.Path, err)
		} else if err != nil {
			return fmt.Errorf("%w%s", describe(file.Path, err), targets[i].rescue(file.Data))
		}
	}
	return nil
}

// WriteInto is [Write] for files that lie in dir. It makes dir and its parents where they are
// missing, and takes them away again if it fails.
func WriteInto(ctx context.Context, dir string, files ...File) error {
	var missing []string
	for d := filepath.Clean(dir); d != filepath.Dir(d); d = filepath.Dir(d) {
		if _, err := os.Lstat(d); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, d)
	}
	err := describe(dir, os.MkdirAll(dir, 0o777))
	if err == nil {
		err = Write(ctx, files...)
	}
	if err != nil {
		for _, d := range missing {
			os.Remove(d)
		}
	}
	return err
}

// describe names the file as the user did, in place of its temporary or resolved name.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
