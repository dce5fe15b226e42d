//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCommandDiesOfItsSignal(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "slow.csv")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	command := exec.Command("lsnnc", "train", pipe, "-o", os.DevNull)
	require.NoError(t, command.Start())
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // waits until the command reads
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, command.Process.Signal(syscall.SIGTERM))
	require.Error(t, command.Wait())
	assert.Equal(t, syscall.SIGTERM, command.ProcessState.Sys().(syscall.WaitStatus).Signal())
}
