package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoticesCoverTheFontAndWhatIsLinked(t *testing.T) {
	notices, err := collectNotices("linux", "amd64")
	require.NoError(t, err)
	text := string(notices.data)
	for _, want := range []string{"SIL OPEN FONT LICENSE", "==== Go/LICENSE", "==== github.com/alecthomas/kong@", "==== github.com/xuri/excelize/v2@", "/licenses/ftl.txt"} {
		assert.True(t, strings.Contains(text, want), want)
	}
	assert.False(t, strings.Contains(text, "stretchr/testify"), "only tests link it")
}
