package option

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBothWordings(t *testing.T) {
	budget := Errorf("%v is too little: %w", Set("MaxBytes", 100), io.EOF)
	label := Errorf("%v needs %v or %v", Name("StandIns"), Set("Label", "it's"), Set("Header", false))
	err := fmt.Errorf("split 1: %w", errors.Join(budget, Errorf("%w, or %v", label, Set("Missing", "-9"))))
	assert.EqualError(t, err, "split 1: MaxBytes: 100 is too little: EOF\n"+`StandIns needs Label: "it's" or Header: false, or Missing: "-9"`)
	assert.Equal(t, "split 1: --max-bytes 100 is too little: EOF\n"+`--stand-ins needs --label 'it'\''s' or --no-header, or --missing=-9`, AsFlags(err))
	assert.ErrorIs(t, err, io.EOF)
}
