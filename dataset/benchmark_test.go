package dataset

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

type idleWorker struct{}

func (idleWorker) Work(*Rows)         {}
func (idleWorker) Commit(*Rows) error { return nil }

func BenchmarkReading(b *testing.B) {
	const rows, inputs = 100_000, 50
	for name, digits := range map[string]int{"whole": 0, "six digits": 4, "all digits": -1} {
		random := rand.New(rand.NewPCG(1, 2))
		var text []byte
		for r := range rows {
			for range inputs {
				text = append(strconv.AppendFloat(text, 100*random.Float64(), 'f', digits, 64), ',')
			}
			text = append(strconv.AppendInt(text, int64(r%10), 10), '\n')
		}
		path := filepath.Join(b.TempDir(), "table.csv")
		require.NoError(b, os.WriteFile(path, text, 0o600))
		table, _, err := Load(path, Options{})
		require.NoError(b, err)
		net := netFor(table)

		b.Run("Load/"+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				_, _, err := Load(path, Options{})
				require.NoError(b, err)
			}
		})
		b.Run("Reader/"+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				r, err := Open(path, net, Options{})
				require.NoError(b, err)
				require.NoError(b, r.Each(func() Worker { return idleWorker{} }))
				require.NoError(b, r.Close())
			}
		})
	}
}
