package dataset

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/require"
)

func mustRead(t *testing.T, text string, options Options) (*Table, *Summary) {
	t.Helper()
	table, summary, err := Read("f", strings.NewReader(text), options)
	require.NoError(t, err)
	return table, summary
}

// columns shows a table's inputs, with any categories, and then its label and classes.
func columns(table *Table) string {
	var text strings.Builder
	for _, input := range table.Inputs {
		if text.WriteString(input.Name); input.Categorical() {
			fmt.Fprint(&text, input.Categories)
		}
		text.WriteByte(' ')
	}
	return fmt.Sprint(text.String(), "→ ", table.Layout.Label.Name, table.Classes)
}

// lines makes a file of a header, if there is one, and n rows.
func lines(header string, n int, row func(i int) string) string {
	var text strings.Builder
	if header != "" {
		text.WriteString(header + "\n")
	}
	for i := range n {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

func cells(values ...any) string {
	return strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(values...)), " ", ",")
}

// scattered is a measurement without order.
func scattered(i int) float64 { return float64(i*37%101) + 0.5 }

func ab(i int) string { return []string{"a", "b"}[i%2] }

func gzipped(text string) string {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	w.Write([]byte(text))
	w.Close()
	return buffer.String()
}

// netFor returns a net with the table's inputs, layout and classes, as training would leave them.
func netFor(table *Table) *ir.Net {
	net := ir.New(table.Inputs)
	net.Table = table.Layout
	for _, class := range table.Classes {
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: class}})
	}
	for i, value := range table.Values {
		if math.IsNaN(value) {
			net.Inputs[i%len(net.Inputs)].StandIn = new(0.0)
		}
	}
	return net
}

func stream(text string, net *ir.Net, options Options) (*Rows, error) {
	r, err := NewReader("f", strings.NewReader(text), net, options)
	if err != nil {
		return nil, err
	}
	return r.ReadAll()
}

// printed lets values that include NaN be compared.
func printed(values []float64) string {
	var text []byte
	for _, value := range values {
		text = append(strconv.AppendFloat(text, value, 'g', -1, 64), ' ')
	}
	return string(bytes.TrimSpace(text))
}

// requireStreamsAlike checks that prediction reads a training file just as training did.
func requireStreamsAlike(t *testing.T, text string, table *Table, options Options) {
	t.Helper()
	rows, err := stream(text, netFor(table), options)
	require.NoError(t, err)
	require.Empty(t, rows.Faults)
	require.Equal(t, printed(table.Values), printed(rows.Values))
	for r, class := range table.Labels {
		require.Equal(t, table.Classes[class], rows.Labels[r])
		require.Equal(t, int(table.Lines[r]), rows.Lines[r])
	}
}

func notes(summary *Summary) (texts []string) {
	for _, note := range summary.Notes {
		texts = append(texts, note.Error())
	}
	return texts
}

func readError(text string, options Options) error {
	_, _, err := Read("f", strings.NewReader(text), options)
	return err
}
