package outfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A target is where a file's bytes end up.
type target struct {
	path     string      // with a final symbolic link followed
	existing fs.FileInfo // nil for a new file
	stream   bool        // a device or a pipe
}

func locate(path string) (target, error) {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return target{}, errors.New("the name is empty")
	case errors.Is(err, fs.ErrNotExist):
		return target{path: follow(path)}, nil
	case err != nil:
		return target{}, err
	case info.IsDir():
		return target{}, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return target{path: path, stream: true}, nil
	}
	// A rename would replace even a file that its owner made read-only.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return target{}, err
	}
	return target{path: follow(path), existing: info}, file.Close()
}

// follow returns the end of a chain of links, which need not exist. os.Stat has ruled out a loop.
func follow(path string) string {
	for {
		next, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(next) {
			next = beside(path, next)
		}
		path = next
	}
}

// beside is name in path's folder. It does not clean the result, as "link/.." is not ".".
func beside(path, name string) string {
	dir, _ := filepath.Split(path)
	return dir + name
}

// stage puts data on the disk beside the target, and returns the temporary file's name.
func (t target) stage(data []byte) (string, error) {
	name := beside(t.path, ".lsnnc-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("its folder does not exist")
	} else if err != nil {
		return "", err
	}
	if err := cmp.Or(t.fill(file, data), file.Close()); err != nil {
		os.Remove(name)
		return "", err
	}
	return name, nil
}

func (t target) fill(file *os.File, data []byte) error {
	if t.existing != nil {
		if err := file.Chmod(t.existing.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil || len(data) == 0 {
		return err
	}
	return file.Sync()
}

// pour writes to a device or a pipe.
func (t target) pour(data []byte) error {
	file, err := os.OpenFile(t.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}
