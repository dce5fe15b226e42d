package dataset

import "github.com/lsnnc/lsnnc/ir"

// Rows are rows of a file, in the form that a net takes.
type Rows struct {
	// Values holds the rows one after another. A category is its code, and a gap is NaN.
	// The net answers [ir.Invalid] for each row that has a fault, and for no other.
	Values []float64
	Lines  []int // for each row, its line in the file

	// Labels is nil if the file has no label column. A label that is one of the net's classes
	// has that class's spelling, and a missing one is empty.
	Labels  []string
	Weights []float64 // from 0 up; nil unless the options name their column, or the file is ARFF

	// Copies holds the cells of [Options.Copy], row after row.
	Copies []string

	Faults []Fault // in order, at most one for each row

	Summary *Summary // set by [ReadAll]
}

// A Fault says why a row can get no answer.
type Fault struct {
	Row int // an index into the [Rows] that list it
	Err *Error
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.Lines) }

// Row returns the values of row i, without copying them.
func (r *Rows) Row(i int) []float64 {
	n := len(r.Values) / len(r.Lines)
	return r.Values[i*n : (i+1)*n : (i+1)*n]
}

// ReadAll returns all rows of a file, or of standard input if path is "-", for a net.
func ReadAll(path string, net *ir.Net, options Options) (*Rows, error) {
	r, err := Open(path, net, options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.ReadAll()
}

// ReadAll returns the rows that have not been read yet, up to [MaxValues] values.
func (r *Reader) ReadAll() (*Rows, error) {
	all := new(Rows)
	for batch, err := range r.Batches() {
		if err != nil {
			return nil, err
		}
		if len(all.Values)+len(batch.Values) > MaxValues {
			return nil, r.tooManyValues()
		}
		for _, fault := range batch.Faults {
			all.Faults = append(all.Faults, Fault{all.Len() + fault.Row, fault.Err})
		}
		all.Values = append(all.Values, batch.Values...)
		all.Lines = append(all.Lines, batch.Lines...)
		all.Labels = append(all.Labels, batch.Labels...)
		all.Weights = append(all.Weights, batch.Weights...)
		all.Copies = append(all.Copies, batch.Copies...)
	}
	all.Summary = r.Summary()
	return all, nil
}
