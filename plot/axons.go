package plot

import (
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

const (
	sourceRadius = 11
	siteRadius   = 4
)

var axonStyle = style{stroke: tint(faintInk, 0.6), width: 0.9}

// showsPoints reports whether each line has room for the point of its distance.
func (d *diagram) showsPoints() bool { return len(d.columns) == 1 && d.columns[0].distance }

// source is the centre of a neuron of the input layer.
func (d *diagram) source(column int) point {
	pitch := (d.right - d.left) / float64(len(d.columns))
	if d.showsPoints() {
		pitch = columnWidth / 2
	}
	return point{d.left + (float64(column)+0.5)*pitch, d.top}
}

// label names a column, and gives its definition if the name does not say it all.
func (d *diagram) label(i int) (name, definition string) {
	c, f := d.columns[i], d.formulas
	name, definition = f.name(c.ref), f.formula(c.ref, 1)
	if vector, ok := d.net.Defs[c.ref].Expr.(ir.Vector); ok && captionPen.width(definition) > 420 {
		definition = fmt.Sprintf("%d values computed from %s", len(vector.Entries), f.inputsOf(c.ref))
	}
	switch {
	case name != "":
	case c.distance:
		name = fmt.Sprint("v", i+1)
	case labelPen.width(definition) <= columnWidth-6:
		return definition, ""
	default:
		name = fmt.Sprint("s", i+1)
	}
	if definition != "" {
		definition = name + " = " + definition
	}
	if c.test && !d.net.Inputs[c.ref].Categorical() {
		name += "?"
	}
	if c.distance {
		name = normName(c.norm) + "(" + name + ")"
	}
	return name, definition
}

func (d *diagram) definitions() (lines []string) {
	for i := range d.columns {
		if _, definition := d.label(i); definition != "" && !slices.Contains(lines, definition) {
			lines = append(lines, definition)
		}
	}
	if slices.ContainsFunc(d.columns, func(c column) bool { return c.distance }) {
		lines = append(lines, "d1 and d∞ are distances, to a point or a box that each synapse has for itself.")
	}
	return lines
}

// inputLayer draws the sources and their axons, which lie behind all else.
func (d *diagram) inputLayer() {
	lowest := make([]float64, len(d.columns))
	for _, l := range d.wired {
		for _, m := range l.marks {
			from, to := d.source(m.column), d.siteOf(l, m)
			if d.curved {
				d.curve(from, from.plus(0, 60), to.plus(0, -55), to, axonStyle)
				continue
			}
			fork := point{from.x, to.y - 14}
			d.curve(fork, fork.plus(0, 8), to.plus(0, -9), to, axonStyle)
			lowest[m.column] = fork.y
		}
	}
	for i, c := range d.columns {
		at := d.source(i)
		if lowest[i] > 0 {
			d.shape(line(at, point{at.x, lowest[i]}), axonStyle)
		}
		look := style{fill: tint(faintInk, 0.2), stroke: ink, width: 1.2}
		if int(c.ref) < len(d.net.Inputs) {
			look.fill = paper
		}
		d.circle(at, sourceRadius, look)
		name, _ := d.label(i)
		d.text(labelPen, name, at.plus(0, -sourceRadius-10), centre, min(columnWidth-4, 2*at.x))
	}
}

// siteOf is where a synapse lies. With curved axons, those of one sign and bound share a site.
func (d *diagram) siteOf(l *node, m mark) point {
	if !d.curved || d.showsPoints() {
		offset := 7.0
		if m.excites {
			offset = -offset
		}
		return point{d.source(m.column).x + offset, l.y}
	}
	var sites []mark
	for _, other := range l.marks {
		if !slices.ContainsFunc(sites, other.sharesSite) {
			sites = append(sites, other)
		}
	}
	share := (float64(slices.IndexFunc(sites, m.sharesSite)) + 0.5) / float64(len(sites))
	return point{d.left + share*(d.right-d.left), l.y}
}

func (m mark) sharesSite(other mark) bool {
	return m.excites == other.excites && m.bound == other.bound && m.open == other.open
}

func (d *diagram) site(at point, excites bool) {
	look := style{fill: paper, stroke: ink, width: 1.2}
	if excites {
		look.fill = ink
	}
	d.circle(at, siteRadius, look)
}

func (d *diagram) synapses(l *node) {
	if l.unmarked > 0 {
		d.text(captionPen, unmarkedNote(l), point{d.left - 5, l.y}, right, d.left)
	}
	drawn := map[point]bool{}
	for _, m := range l.marks {
		at := d.siteOf(l, m)
		if drawn[at] {
			continue
		}
		drawn[at] = true
		d.site(at, m.excites)
		bound := number(m.bound)
		if m.open && (!d.curved || d.showsPoints()) {
			bound = m.relation() + bound
		}
		switch {
		case d.columns[m.column].test:
			d.text(smallPen, d.formulas.test(m.source, m.excites), at.plus(0, -9), centre, columnWidth-10)
		case d.showsPoints() && (!m.excites || len(l.marks) == 1):
			box := d.net.Defs[m.source].Expr.(ir.Metric).Point
			d.text(smallPen, m.relation()+number(m.bound)+"  from "+pointName(box), at.plus(14, -7), left, d.right-at.x-14)
		case d.curved && !d.showsPoints():
			d.text(smallPen, m.relation()+bound, at.plus(0, 13), centre, columnWidth)
		case m.excites:
			d.text(smallPen, bound, at.plus(-5, -7), right, columnWidth/2-12)
		default:
			d.text(smallPen, bound, at.plus(5, -7), left, columnWidth/2-12)
		}
	}
}

func (m mark) relation() string {
	switch {
	case m.excites && m.open:
		return "> "
	case m.excites:
		return "≥ "
	case m.open:
		return "< "
	}
	return "≤ "
}
