package outfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
)

// A target is where a file's bytes end up.
type target struct {
	path      string      // with a final symbolic link followed
	existing  fs.FileInfo // nil for a new file
	stream    bool        // a device, a pipe or a descriptor
	temporary string      // that holds the bytes, once they are staged
	inPlace   bool        // no other file can take its place
}

// rename is a variable so that a test can fail it as a mount does.
var rename = os.Rename

func locate(path string) (target, error) {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return target{}, errors.New("the name is empty")
	case IsNull(path):
		return target{path: path, stream: true}, nil
	case errors.Is(err, fs.ErrNotExist):
		return target{path: follow(path)}, nil
	case err != nil:
		return target{}, err
	case info.IsDir():
		return target{}, errors.New("it is a folder")
	case descriptorPath.MatchString(follow(path)):
		t := target{path: follow(path), stream: true}
		return t, t.writeDirectly(nil)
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

var descriptorPath = regexp.MustCompile(`^/(?:dev|proc/self)/fd/(\d+)$`)

// follow returns the end of a chain of links, which need not exist. os.Stat has ruled out a loop.
func follow(path string) string {
	for {
		next, err := os.Readlink(path)
		if err != nil || descriptorPath.MatchString(path) {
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

// stage puts data on the disk beside the target, if it can go there.
func (t *target) stage(data []byte) error {
	if t.stream {
		return nil
	}
	name := beside(t.path, ".lsnnc-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	switch {
	case t.existing != nil && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)):
		t.inPlace = true
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("its folder does not exist")
	case err != nil:
		return err
	}
	t.temporary = name
	return cmp.Or(t.fill(file, data), file.Close())
}

func (t *target) fill(file *os.File, data []byte) error {
	if t.existing != nil {
		t.inPlace = keepOwner(file, t.existing) != nil
		if err := file.Chmod(t.existing.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil || len(data) == 0 {
		return err
	}
	return file.Sync()
}

// commit puts the staged data in its place.
func (t *target) commit(data []byte) error {
	if !t.stream && !t.inPlace {
		err := rename(t.temporary, t.path)
		if err == nil {
			t.temporary = ""
		}
		if err == nil || t.existing == nil {
			return err
		}
	}
	return t.writeDirectly(data)
}

func (t *target) writeDirectly(data []byte) error {
	file, err := openToWrite(t.path)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && !t.stream {
		err = cmp.Or(file.Truncate(int64(len(data))), file.Sync())
	}
	return cmp.Or(err, file.Close())
}

// rescue keeps data that could not be committed, and returns the words that say where.
func (t *target) rescue(data []byte) string {
	kept := t.temporary
	if t.temporary = ""; kept == "" {
		file, err := os.CreateTemp("", "lsnnc-")
		if err != nil {
			return ""
		}
		if _, err := file.Write(data); cmp.Or(err, file.Close()) != nil {
			os.Remove(file.Name())
			return ""
		}
		kept = file.Name()
	}
	return "; what it should hold is in " + kept
}

func (t *target) discard() {
	if t.temporary != "" {
		os.Remove(t.temporary)
	}
}
