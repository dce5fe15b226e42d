package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClassWeight(t *testing.T) {
	for text, want := range map[string]classWeight{
		"Balanced":          {Balanced: true},
		"fraud=10, ok = .5": {ByClass: map[string]float64{"fraud": 10, "ok": 0.5}},
		"<=50K=1,a, b=2":    {ByClass: map[string]float64{"<=50K": 1, "a, b": 2}},
	} {
		var got classWeight
		assert.NoError(t, got.UnmarshalText([]byte(text)))
		assert.Equal(t, want, got)
	}
	for _, bad := range []string{"", "3", "fraud", "fraud=much", "a=1,b", "a=1,a=2"} {
		assert.Error(t, new(classWeight).UnmarshalText([]byte(bad)), bad)
	}
}
