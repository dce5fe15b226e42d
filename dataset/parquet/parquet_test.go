package parquet

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type order struct {
	ID     uint64    `parquet:"id"`
	When   time.Time `parquet:"when,timestamp"`
	Amount *float64  `parquet:"amount,optional"`
	Rate   float32   `parquet:"rate"`
	Fee    int32     `parquet:"fee,decimal(2:9)"`
	Shop   string    `parquet:"shop,dict"`
	Member bool      `parquet:"member"`
	Tags   []string  `parquet:"tags,list"`
	Class  int32     `parquet:"class"`
}

// orders returns the same rows as Parquet and as CSV.
func orders(t testing.TB, n int, options ...parquet.WriterOption) ([]byte, string) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]order, n)
	var text strings.Builder
	text.WriteString("id,when,amount,rate,fee,shop,member,class\n")
	for i := range rows {
		o := order{1<<63 + uint64(i)<<12 + 1, time.Unix(1e9+int64(i), 0).UTC(), nil, float32(i%70) / 10, int32(i%9*125 - 300), fmt.Sprint("0", i%5), i%3 == 0, []string{"x"}, int32(i % 2)}
		amount := ""
		if i%7 > 0 {
			o.Amount = new(random.NormFloat64())
			amount = fmt.Sprint(*o.Amount)
		}
		rows[i] = o
		fmt.Fprintf(&text, "%d,%s,%s,%v,%v,%s,%s,%d\n", o.ID, o.When.Format(time.DateTime), amount, o.Rate, float64(o.Fee)/100, o.Shop, map[bool]string{true: "True", false: "False"}[o.Member], o.Class)
	}
	var file bytes.Buffer
	require.NoError(t, parquet.Write(&file, rows, options...))
	return file.Bytes(), text.String()
}

func netFor(table *dataset.Table) *ir.Net {
	net := ir.New(table.Inputs)
	net.Table, net.Inputs[0].StandIn = table.Layout, new(0.0)
	return net
}

func TestParquetGivesTheTableThatCSVGives(t *testing.T) {
	for _, compression := range []parquet.WriterOption{parquet.Compression(&parquet.Snappy), parquet.Compression(&parquet.Zstd)} {
		file, text := orders(t, 5000, compression, parquet.MaxRowsPerRowGroup(1800), parquet.PageBufferSize(2000))
		want, _, err := dataset.Read("f", strings.NewReader(text), dataset.Options{Time: "when"})
		require.NoError(t, err)
		got, summary, err := dataset.Read("f", bytes.NewReader(file), dataset.Options{Time: "when"})
		require.NoError(t, err)
		require.Len(t, got.Inputs, 5)
		assert.Equal(t, want.Inputs, got.Inputs)
		assert.Equal(t, want.Classes, got.Classes)
		assert.True(t, fmt.Sprint(want.Values, want.Labels, want.Times) == fmt.Sprint(got.Values, got.Labels, got.Times))
		assert.Contains(t, summary.String(), `"tags" (nested, or of an unsupported type)`)

		reader, err := dataset.NewReader("f", bytes.NewReader(file), netFor(want), dataset.Options{Copy: []string{"id", "fee"}})
		require.NoError(t, err)
		rows, err := reader.ReadAll()
		require.NoError(t, err)
		require.NoError(t, reader.Close())
		assert.True(t, fmt.Sprint(want.Values) == fmt.Sprint(rows.Values))
		assert.Equal(t, []string{"9223372036854775809", "-3.00"}, rows.Copies[:2])

		reader, err = dataset.NewReader("f", bytes.NewReader(file), netFor(want), dataset.Options{Copy: []string{"tags"}})
		require.NoError(t, err)
		_, err = reader.ReadAll()
		assert.ErrorContains(t, err, `column "tags" is nested`)
		require.NoError(t, reader.Close())
	}
}

func TestDamageIsAnError(t *testing.T) {
	file, _ := orders(t, 50, parquet.Compression(&parquet.Snappy))
	_, _, err := dataset.Read("f", bytes.NewReader(file[:len(file)/2]), dataset.Options{})
	assert.EqualError(t, err, "f: the Parquet file is cut short")

	random, refused := rand.New(rand.NewPCG(3, 4)), 0
	for range 100 {
		changed := bytes.Clone(file)
		changed[5+random.IntN(len(file)-13)] ^= 0x55
		if _, _, err := dataset.Read("f", bytes.NewReader(changed), dataset.Options{}); err != nil {
			refused++
		}
	}
	assert.Greater(t, refused, 30)
}

func TestARowPastTheLimitIsRefused(t *testing.T) {
	type row struct{ Note, Class string }
	var file bytes.Buffer
	require.NoError(t, parquet.Write(&file, []row{{"x", "a"}, {strings.Repeat("x", dataset.MaxRowBytes+1), "b"}}, parquet.Compression(&parquet.Zstd)))
	_, _, err := dataset.Read("f", &file, dataset.Options{})
	assert.EqualError(t, err, "f:2: this row is longer than the limit of 8 MB")
}

func BenchmarkReading(b *testing.B) {
	const n = 200_000
	file, _ := orders(b, n, parquet.Compression(&parquet.Snappy))
	table, _, err := dataset.Read("f", bytes.NewReader(file), dataset.Options{})
	require.NoError(b, err)
	for b.Loop() {
		reader, err := dataset.NewReader("f", io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), netFor(table), dataset.Options{})
		require.NoError(b, err)
		_, err = reader.ReadAll()
		require.NoError(b, err)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/n, "ns/row")
}
