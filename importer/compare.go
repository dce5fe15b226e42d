package importer

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/runtime"
)

// A Comparison says how far a net's probabilities lie from a library's.
type Comparison struct {
	Differing int // rows that are off by more than Tolerance

	// The probability that is furthest off:
	Row, Class    int
	Got, Expected float64
}

// Compare checks a net on rows that stand one after another. Expected is predict_proba for them as
// pandas or NumPy saves it: a column for each class, or of two for the second alone.
func Compare(net *runtime.Net, rows []float64, expected []byte) (c Comparison, err error) {
	width, classes := net.NumInputs(), net.NumNeurons()
	records, err := expectedRecords(expected, len(rows)/width, net.Classes())
	if err != nil {
		return c, err
	}
	got, furthest := make([]float64, classes), -1.0
	for r, record := range records {
		net.Probabilities(rows[r*width:][:width], got)
		differs := false
		for k, cell := range record {
			want, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
			if err != nil || !(want >= 0 && want <= 1) {
				return c, fmt.Errorf("%.40q, for row %d, is no probability", cell, r+1)
			}
			class := classes - len(record) + k
			off := math.Abs(got[class] - want)
			if !(off <= furthest) {
				furthest, c.Row, c.Class, c.Got, c.Expected = off, r, class, got[class], want
			}
			differs = differs || !(off <= Tolerance)
		}
		if differs {
			c.Differing++
		}
	}
	return c, nil
}

// expectedRecords drops the header and the index that pandas may have written.
func expectedRecords(text []byte, rows int, classes []string) ([][]string, error) {
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	if !bytes.ContainsRune(text, ',') && bytes.ContainsRune(text[bytes.IndexByte(text, '\n')+1:], ' ') {
		reader.Comma = ' ' // numpy.savetxt
	}
	records, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	if len(records) == 0 || rows == 0 {
		return nil, errors.New("there is no row to compare")
	}
	if records[0][0] == "" {
		for r := range records {
			records[r] = records[r][1:]
		}
	}
	first := records[0]
	if len(first) != len(classes) && (len(first) != 1 || len(classes) != 2) {
		return nil, fmt.Errorf("it has %s, but the model has %d classes", plural.Count(len(first), "column"), len(classes))
	}
	// A header of whole numbers, as in 0,1, could be a row of probabilities, so the count decides.
	_, notNumber := strconv.ParseFloat(strings.TrimSpace(first[0]), 64)
	if _, notWhole := strconv.Atoi(first[0]); notNumber != nil || notWhole == nil && len(records) == rows+1 {
		records = records[1:]
		if !slices.Equal(first, classes) && slices.Equal(slices.Sorted(slices.Values(first)), slices.Sorted(slices.Values(classes))) {
			return nil, fmt.Errorf("it has the classes in the order %q, but the net has %q", first, classes)
		}
	}
	if len(records) != rows {
		return nil, fmt.Errorf("it has probabilities for %s, but the data has %d", plural.Count(len(records), "row"), rows)
	}
	return records, nil
}
