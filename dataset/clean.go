package dataset

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// A Summary says how a file was understood.
type Summary struct {
	File         string
	Rows, Inputs int
	Label        string
	Notes        []string
}

// String gives the summary as a few lines of text, without a final line end.
func (s *Summary) String() string {
	return fmt.Sprintf("%s: %d rows, %d inputs, label %q", s.File, s.Rows, s.Inputs, s.Label)
}

func plainNumber(text []byte, _ byte) (float64, bool) {
	v, err := strconv.ParseFloat(string(text), 64)
	return v, err == nil
}

func open(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}

// Load reads a table for training from a file, or from standard input if path is "-".
func Load(path string, options Options) (*Table, *Summary, error) {
	file, err := open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	return Read(path, file, options)
}

// Read is [Load] for a stream, which messages call by this name.
func Read(name string, r io.Reader, _ Options) (*Table, *Summary, error) {
	records, err := csv.NewReader(r).ReadAll()
	if err != nil || len(records) < 2 {
		return nil, nil, &Error{File: name, Message: fmt.Sprint("no table: ", err)}
	}
	n := len(records[0]) - 1
	t := &Table{Layout: &ir.Table{Label: ir.Column{Name: records[0][n], Index: n}}}
	for _, name := range records[0][:n] {
		t.Inputs = append(t.Inputs, ir.Input{Name: name})
	}
	for _, record := range records[1:] {
		t.Classes = append(t.Classes, record[n])
	}
	slices.Sort(t.Classes)
	t.Classes = slices.Clone(slices.Compact(t.Classes))
	for i, record := range records[1:] {
		for j, cell := range record[:n] {
			v, ok := plainNumber([]byte(cell), '.')
			if !ok {
				return nil, nil, &Error{name, i + 2, j + 1, "not a number"}
			}
			t.Values = append(t.Values, v)
		}
		t.Labels = append(t.Labels, int32(slices.Index(t.Classes, record[n])))
		t.Lines = append(t.Lines, int32(i+2))
	}
	return t, &Summary{File: name, Rows: t.Len(), Inputs: n, Label: records[0][n]}, nil
}

// Rows are rows of a file, in the form that a net takes.
type Rows struct {
	// Values holds the rows one after another. A category is its code, and a gap is NaN.
	// The net answers [ir.Invalid] for each row that has a fault.
	Values []float64
	Lines  []int // for each row, its line in the file

	// Labels is nil if the file has no label column. A label that is one of the net's classes
	// has that class's spelling, and a missing one is empty.
	Labels []string
	Faults []Fault // in order, at most one for each row

	width int
}

// A Fault says why a row can get no answer.
type Fault struct {
	Row int // an index into the [Rows] that list it
	Err *Error
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.Lines) }

// Row returns the values of row i, without copying them.
func (r *Rows) Row(i int) []float64 { return r.Values[i*r.width : (i+1)*r.width : (i+1)*r.width] }

// ReadAll returns all rows of a file, or of standard input if path is "-", for a net.
func ReadAll(path string, net *ir.Net, _ Options) (*Rows, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil || len(records) == 0 {
		return nil, &Error{File: path, Message: fmt.Sprint("no table: ", err)}
	}
	rows := &Rows{width: len(net.Inputs)}
	for i, record := range records[1:] {
		for _, in := range net.Inputs {
			j := slices.Index(records[0], in.Name)
			if j < 0 {
				return nil, &Error{File: path, Message: fmt.Sprintf("no column %q", in.Name)}
			}
			v, ok := plainNumber([]byte(record[j]), '.')
			if !ok {
				v = math.NaN()
			}
			rows.Values = append(rows.Values, v)
		}
		rows.Lines = append(rows.Lines, i+2)
		if len(record) > len(net.Inputs) {
			rows.Labels = append(rows.Labels, record[len(record)-1])
		}
	}
	return rows, nil
}
