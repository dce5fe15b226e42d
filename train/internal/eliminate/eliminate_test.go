package eliminate

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

func TestALargeNetTurnsToFewerENeuronsAndThenGivesUp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	table := &dataset.Table{Classes: []string{"a", "b"}}
	for _, name := range "stuvwxyz" {
		table.Inputs = append(table.Inputs, ir.Input{Name: string(name)})
	}
	for r := range int32(300) {
		table.Labels = append(table.Labels, r%2)
		for range table.Inputs {
			table.Values = append(table.Values, random.Float64())
		}
	}
	run := func(maxSynapses int) (net *ir.Net, notes int, err error) {
		p := problem.New(problem.Declare(table), table, func(int) bool { return true })
		err = Train(t.Context(), p, problem.Settings{
			Neurons: 2, Alphas: []problem.Alpha{{N: 0.49, E: 0.49}, {N: 0.49, E: 0.49}}, MaxSynapses: maxSynapses,
			Progress: func(float64) {}, Notef: func(string, ...any) { notes++ },
		})
		return p.Net, notes, err
	}
	full, notes, err := run(1_000_000)
	require.NoError(t, err)
	assert.Zero(t, notes)

	grown, notes, err := run(20_000)
	require.NoError(t, err)
	require.NoError(t, grown.Verify())
	assert.Equal(t, 1, notes)
	assert.Less(t, 5*grown.Size().Synapses, full.Size().Synapses)
	for r, label := range table.Labels {
		answer, _ := grown.Evaluate(table.Row(r))
		require.EqualValues(t, label, answer)
	}

	_, _, err = run(100)
	assert.ErrorIs(t, err, problem.ErrTooLarge)
}
