//go:build linux || darwin

package outfile

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLinksAndPermissionsSurvive(t *testing.T) {
	inFolderWithOld(t)
	require.NoError(t, os.Symlink("old", "link"))
	require.NoError(t, os.Symlink("new", "dangling"))
	require.NoError(t, Write(t.Context(), File{"link", []byte("a")}, File{"dangling", []byte("b")}))
	assertFolder(t, map[string]string{"old": "a", "link": "a", "new": "b", "dangling": "b"})
	info, err := os.Stat("old")
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), info.Mode())
}

func TestLoopOfLinksIsRefused(t *testing.T) {
	inFolderWithOld(t)
	require.NoError(t, os.Symlink("loop", "loop"))
	assert.ErrorIs(t, Check("loop"), syscall.ELOOP)
}

func TestPipeIsWrittenNotReplaced(t *testing.T) {
	inFolderWithOld(t)
	require.NoError(t, syscall.Mkfifo("pipe", 0o600))
	written := make(chan error)
	go func() { written <- Write(t.Context(), File{"pipe", []byte("a")}) }()
	data, err := os.ReadFile("pipe")
	require.NoError(t, err)
	require.NoError(t, <-written)
	assert.Equal(t, "a", string(data))
}

// A limit on file size fails a write half way, as a full disk does.
func TestFullDiskLeavesNoTrace(t *testing.T) {
	inFolderWithOld(t)
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := Write(t.Context(), File{"old", []byte("a")}, File{"new", make([]byte, 2<<20)})
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	assert.ErrorIs(t, err, syscall.EFBIG)
	assertFolder(t, untouched)
}

func TestOwnerAndGroupSurvive(t *testing.T) {
	inFolderWithOld(t)
	if os.Chown("old", 1234, 5678) != nil {
		t.Skip("only root can give a file away")
	}
	require.NoError(t, Write(t.Context(), File{"old", []byte("a")}))
	var info syscall.Stat_t
	require.NoError(t, syscall.Stat("old", &info))
	assert.Equal(t, []uint32{1234, 5678}, []uint32{info.Uid, info.Gid})
}

func TestAMountedFileIsWrittenInPlace(t *testing.T) {
	inFolderWithOld(t)
	rename = func(_, _ string) error { return syscall.EBUSY }
	defer func() { rename = os.Rename }()
	require.NoError(t, Write(t.Context(), File{"old", []byte("a")}))
	assertFolder(t, map[string]string{"old": "a"})

	err := Write(t.Context(), File{"new", []byte("b")})
	require.ErrorIs(t, err, syscall.EBUSY)
	_, kept, _ := strings.Cut(err.Error(), "what it should hold is in ")
	assertFolder(t, map[string]string{"old": "a", kept: "b"})
}

func TestADescriptorIsWrittenWhereItStands(t *testing.T) {
	inFolderWithOld(t)
	file, err := os.OpenFile("old", os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, Write(t.Context(), File{fmt.Sprint("/dev/fd/", file.Fd()), []byte(", after")}))
	assertFolder(t, map[string]string{"old": "before, after"})
}
