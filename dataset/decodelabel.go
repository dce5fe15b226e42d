package dataset

// decodeLabel returns a row's label. In a row of the wrong length, that is a class in the label's
// place, counted from the row's start or from its end.
func (r *Reader) decodeLabel(cells []field, fits bool) string {
	known := r.knownLabel(cells, r.label)
	switch {
	case known != "":
		return known
	case !fits:
		return r.knownLabel(cells, r.label+len(cells)-len(r.names))
	}
	c := &cells[r.label]
	if word := string(c.word()); !r.gaps.inLabels(word) || c.form == literal && r.format != worksheet && !r.gaps.given(word) {
		return word
	}
	return ""
}

// knownLabel returns the net's class that a cell holds, if it holds one.
func (r *Reader) knownLabel(cells []field, j int) string {
	if j < 0 || j >= len(cells) {
		return ""
	}
	word := cells[j].word()
	index, ok := r.classes.exact[string(word)]
	if !ok && !r.gaps.inLabels(string(word)) {
		index = r.classes.find(string(word))
		ok = index != notFound
	}
	if !ok {
		return ""
	}
	return r.classNames[index]
}

func (d *decoder) decodeWeight(row *row, fits bool) float64 {
	r := d.reader
	if r.weights == notFound || !fits {
		return row.weight
	}
	c := &row.cells[r.weights]
	weight, ok := c.value, c.isPlain() && !c.isAmbiguous()
	if !ok {
		weight, ok = r.readNumber(string(c.word()))
	}
	if !ok || !isWeight(weight) {
		d.err = r.badWeight(row.line, r.weights, string(c.spelling()))
	}
	return weight * row.weight
}
