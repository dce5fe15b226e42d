package train

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lsnnc/lsnnc/train/internal/problem"
)

func TestClassWeightValues(t *testing.T) {
	p := &problem.Problem{Classes: []string{"common", "rare"}, Labels: []int32{0, 0, 0, 0, 1}}
	assert.Nil(t, ClassWeight{}.values(p))
	assert.Equal(t, []float64{0.625, 2.5}, ClassWeight{Balanced: true}.values(p))
	assert.Equal(t, []float64{1, 7}, ClassWeight{ByClass: map[string]float64{"rare": 7}}.values(p))
}
