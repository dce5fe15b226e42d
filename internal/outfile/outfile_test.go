package outfile

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inFolderWithOld moves to a new folder that holds one file, "old".
func inFolderWithOld(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("old", []byte("before"), 0o600))
}

func assertFolder(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(entry.Name())
		require.NoError(t, err)
		got[entry.Name()] = string(data)
	}
	assert.Equal(t, want, got)
}

var untouched = map[string]string{"old": "before"}

func TestWriteReplacesAndCreates(t *testing.T) {
	inFolderWithOld(t)
	require.NoError(t, Write(t.Context(), File{"old", []byte("a")}, File{"new", []byte("b")}))
	assertFolder(t, map[string]string{"old": "a", "new": "b"})
}

func TestOneBadFileStopsTheSet(t *testing.T) {
	inFolderWithOld(t)
	err := Write(t.Context(), File{"old", []byte("a")}, File{"absent/new", []byte("b")})
	assert.EqualError(t, err, "cannot write absent/new: its folder does not exist")
	assertFolder(t, untouched)
}

func TestCancelledWriteLeavesNoTrace(t *testing.T) {
	inFolderWithOld(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, Write(ctx, File{"old", []byte("a")}), context.Canceled)
	assert.ErrorIs(t, WriteInto(ctx, "a/b", File{"a/b/new", nil}), context.Canceled)
	assertFolder(t, untouched)
}

func TestWriteIntoMakesFolders(t *testing.T) {
	inFolderWithOld(t)
	require.NoError(t, WriteInto(t.Context(), "a/b", File{"a/b/new", nil}))
	assert.FileExists(t, "a/b/new")
}

func TestCheck(t *testing.T) {
	inFolderWithOld(t)
	for _, good := range []string{"old", "new", os.DevNull} {
		assert.NoError(t, Check(good))
	}
	for _, bad := range []string{"", ".", "absent/", "absent/new", "old/new"} {
		assert.ErrorContains(t, Check(bad), "cannot write "+bad+":")
	}
	assertFolder(t, untouched)
}
