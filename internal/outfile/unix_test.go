//go:build linux || darwin

package outfile

import (
	"io/fs"
	"os"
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
