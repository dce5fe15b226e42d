package dsl

import (
	"bytes"
	"slices"
	"sort"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// A donor is a file whose rules are being copied.
type donor struct {
	*checker
	entries []entry
	uses    []token           // of names and of E neurons over all inputs, in order
	renamed map[string]string // lets whose names the net has taken
	out     []byte
	pieces  []piece
}

// A piece is a range of the donor's text that stands at an offset of the result.
type piece struct{ from, to, at int }

func readDonor(f *file) (*donor, error) {
	d := &donor{checker: newChecker(f), renamed: map[string]string{}}
	d.lenient, d.onUse = true, func(t token) {
		if len(d.net.Neurons) == len(d.recalls) { // not inside a neuron
			d.uses = append(d.uses, t)
		}
	}
	d.netOrRules()
	if err := d.err(); err != nil {
		return nil, err
	}
	d.lenient, d.entries = false, outline(f)
	slices.SortFunc(d.uses, func(a, b token) int { return a.start - b.start })
	return d, nil
}

func (d *donor) usesIn(e entry) []token {
	from := sort.Search(len(d.uses), func(i int) bool { return d.uses[i].start >= e.start })
	to := sort.Search(len(d.uses), func(i int) bool { return d.uses[i].start >= e.end })
	return d.uses[from:to]
}

// choose picks the rules and the lets that they need, and finds those lets free names.
func (d *donor) choose(host *checker) error {
	sameInputs := len(d.net.Inputs) == 0 ||
		slices.EqualFunc(d.net.Inputs, host.net.Inputs, func(a, b ir.Input) bool { return a.Name == b.Name })
	needed, found := map[string]bool{}, false
	for i := len(d.entries) - 1; i >= 0; i-- {
		e := &d.entries[i]
		if e.isRule {
			found = true
			e.chosen = !bytes.Contains(d.text[e.start:endOfLine(d.text[:e.end], e.start)], []byte(fenceComment))
		} else if !e.isBlock {
			name := string(d.spelling(e.name))
			if e.chosen = needed[name]; e.chosen && host.symbols[name] != nil {
				d.renamed[name] = d.freeName(name, host)
			}
		}
		for _, use := range d.usesIn(*e) {
			if e.chosen && use.kind != eNeuron {
				needed[string(d.spelling(use))] = true
			} else if e.chosen && !sameInputs {
				d.errorf(use, "this sums all inputs, and the net has other inputs than this file; give it a vector, as in E1(x, y)")
			}
		}
	}
	if !found {
		return Diagnostics{{File: d.name, Message: "the file has no rule blocks"}}
	}
	return d.err()
}

func (d *donor) freeName(name string, host *checker) string {
	for k := 2; ; k++ {
		if free := name + "_" + strconv.Itoa(k); host.symbols[free] == nil && d.symbols[free] == nil {
			return quote(free)
		}
	}
}

func (d *donor) writeChosen() {
	for _, e := range d.entries {
		if !e.chosen {
			continue
		}
		names := d.usesIn(e)
		if !e.isRule {
			names = append([]token{e.name}, names...)
		}
		from, to := commentAbove(d.text, e.start), e.end
		if remark := lex(d.text, to); remark.kind == comment {
			to = remark.end
		}
		for _, t := range names {
			if name, ok := d.renamed[string(d.spelling(t))]; ok && t.kind != eNeuron {
				d.copyPiece(from, t.start)
				d.out, from = append(d.out, name...), t.end
			}
		}
		d.copyPiece(from, to)
		d.out = append(d.out, "\n\n"...)
	}
}

func (d *donor) copyPiece(from, to int) {
	d.pieces = append(d.pieces, piece{from, to, len(d.out)})
	d.out = append(d.out, d.text[from:to]...)
}

// verified checks the result, and moves its errors to the places from which their text came.
func (d *donor) verified() ([]byte, error) {
	result := newChecker(&file{text: d.out, place: ir.Pos{Line: 1, Column: 1}})
	result.wholeNet()
	if result.verify() == nil {
		return d.out, nil
	}
	for _, r := range slices.Concat(result.syntax, result.semantic) {
		at, _ := d.origin(r.at)
		moved := d.errorf(at, "%s", r.message)
		if r.related != nil {
			if at, ok := d.origin(r.related.at); ok {
				moved.note(at, r.related.message)
			}
		}
	}
	return nil, d.err()
}

// origin returns where a token of the result came from, and whether that is in the donor.
func (d *donor) origin(t token) (_ token, ok bool) {
	i := sort.Search(len(d.pieces), func(i int) bool { return d.pieces[i].at > t.start }) - 1
	if i < 0 {
		return token{}, false
	}
	p := d.pieces[i]
	start := p.from + t.start - p.at
	return token{t.kind, min(start, p.to), min(start+t.end-t.start, len(d.text))}, start <= p.to
}
