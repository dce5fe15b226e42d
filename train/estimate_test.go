package train_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/internal/shareddata"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

// Hundreds of boxes that were chosen on all rows can hold much of their labels, whatever their weights.
func TestABoundedNetsFiguresHoldOnNewRows(t *testing.T) {
	t.Parallel()
	table, _, err := dataset.Load(shareddata.Path(t, "business/flight-delay.csv.gz"), dataset.Options{})
	require.NoError(t, err)
	rows := make([]int, table.Len())
	for r := range rows {
		rows[r] = r
	}
	result := mustTrain(t, table.Select(rows[:8000]), train.Options{MaxDendrites: 500})
	net, err := runtime.New(result.Net)
	require.NoError(t, err)
	report, err := evaluate.Table(net, table.Select(rows[8000:]))
	require.NoError(t, err)
	assert.InDelta(t, *report.AUC, result.HeldOut.Net.AUC, 0.025)
}
