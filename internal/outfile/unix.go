//go:build unix

package outfile

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"
)

// keepOwner gives a file the owner and group of the one that it is to replace.
func keepOwner(file *os.File, existing fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	have, want := info.Sys().(*syscall.Stat_t), existing.Sys().(*syscall.Stat_t)
	if have.Uid == want.Uid && have.Gid == want.Gid {
		return nil
	}
	return file.Chown(int(want.Uid), int(want.Gid))
}

// openToWrite shares a descriptor's place in its file. Linux would open the file anew, at its start.
func openToWrite(path string) (*os.File, error) {
	match := descriptorPath.FindStringSubmatch(path)
	if match == nil {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	descriptor, err := strconv.Atoi(match[1])
	if err == nil {
		descriptor, err = syscall.Dup(descriptor)
	}
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), path), nil
}
