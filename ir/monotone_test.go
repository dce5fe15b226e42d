package ir_test

import (
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseMonotone(t *testing.T) {
	got, err := ir.ParseMonotone(">50K: a:b :+hours-per-week, - debt, total ,+age")
	require.NoError(t, err)
	assert.Equal(t, []ir.Monotone{
		{Class: ">50K: a:b", Input: "hours-per-week"},
		{Class: ">50K: a:b", Input: "debt, total", Decreasing: true},
		{Class: ">50K: a:b", Input: "age"},
	}, got)
	assert.Equal(t, ">50K: a:b:-debt, total", got[1].String())

	for _, text := range []string{"", "approve", "approve:income", "+income"} {
		_, err := ir.ParseMonotone(text)
		assert.ErrorContains(t, err, "approve:+income,-debt", text)
	}
}
