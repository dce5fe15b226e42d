package syntax

import (
	"encoding/json"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryKeywordIsDocumentedAndHighlighted(t *testing.T) {
	reference, err := os.ReadFile("../../../docs/language.md")
	require.NoError(t, err)
	highlighting, err := os.ReadFile("../../../editors/lnn/syntaxes/lnn.tmLanguage.json")
	require.NoError(t, err)
	require.True(t, json.Valid(highlighting))
	for _, word := range spellings[wordLnn:] {
		if word != "" {
			assert.True(t, regexp.MustCompile(`"`+word+`"`).Match(reference), "the EBNF lacks %s", word)
			assert.True(t, regexp.MustCompile(`[(:|)]`+word+`[|)(]`).Match(highlighting), "the editors' grammar lacks %s", word)
		}
	}
}
