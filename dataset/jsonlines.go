package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
	"github.com/parquet-go/jsonlite"
)

var startsWithObject = regexp.MustCompile(`^\s*\{\s*["}]`)

// A keySet gives the keys of JSON lines their columns.
type keySet struct {
	places map[string]int // the latest place that each key has in an object
	exact  map[string]int // the column of each key
	loose  map[string]int // the columns of a net's inputs, by looseName
}

// readJSONLines takes the columns from the first rows. Training goes on to see the keys of all.
func (l *layout) readJSONLines(head block) error {
	l.format, l.firstLine, l.keys = jsonLines, head.line, &keySet{places: map[string]int{}}
	if err := l.addKeys(head); err != nil {
		return err
	}
	first := scan(head, l.dialect).next()
	if first != nil && first.fault != "" && len(l.names) == 0 {
		return l.errorAt(first.line, 0, "%s", first.fault)
	}
	l.rows = newSample(scan(head, l.dialect).next, l.dialect, &l.gaps).records
	return nil
}

func (l *layout) addKeys(b block) error {
	changed := false
	for line := range bytes.Lines(b.text) {
		object, err := jsonlite.ParseMaxDepth(string(line), 1)
		if err != nil || object.Kind() != jsonlite.Object {
			continue
		}
		place := 0
		for key := range object.Object {
			if known, ok := l.keys.places[key]; !ok || known < place {
				l.keys.places[strings.Clone(key)], changed = place, true
			}
			place++
		}
		if len(l.keys.places) > MaxColumns {
			return l.errorAt(0, 0, "%s", tooManyColumns)
		}
	}
	if changed {
		l.nameKeys()
	}
	return nil
}

// nameKeys puts the columns in an order that does not depend on that of the rows.
func (l *layout) nameKeys() {
	places := l.keys.places
	keys := slices.SortedFunc(maps.Keys(places), func(a, b string) int { return cmp.Or(places[a]-places[b], cmp.Compare(a, b)) })
	l.keys.exact = make(map[string]int, len(keys))
	for j, key := range keys {
		l.keys.exact[key] = j
	}
	l.setNames(keys)
}

// addLateKey adds a column for a key that the first rows do not have.
func (l *layout) addLateKey(name string) (column int) {
	column = len(l.names)
	l.keys.exact[name] = column
	l.names, l.unnamed, l.index = append(l.names, name), append(l.unnamed, false), nil
	return column
}

// admitKeySpellings lets each row spell the key of an input in any way that a header could, whatever
// its neighbours do.
func (r *Reader) admitKeySpellings() {
	uses := map[string]int{}
	for _, column := range otherColumns(r.net) {
		uses[looseName(column.Name)]++
	}
	for _, j := range r.inputs {
		uses[looseName(r.names[j])]++
	}
	r.keys.loose = map[string]int{}
	for _, j := range r.inputs {
		if key := looseName(r.names[j]); uses[key] == 1 {
			r.keys.loose[key] = j
		}
	}
	for _, j := range r.unread() {
		if input, ok := r.keys.loose[looseName(r.names[j])]; ok {
			r.keys.exact[r.names[j]] = input
		}
	}
}

// splitJSON reads an object, and reports whether the line is not blank. An absent key is a gap.
func (s *scanner) splitJSON(line []byte) bool {
	r, width := &s.row, len(s.keys.exact)
	if r.cells, line = r.cells[:0], trim(line); len(line) == 0 {
		return false
	}
	object, err := jsonlite.ParseMaxDepth(string(line), 1)
	if err != nil || object.Kind() != jsonlite.Object {
		r.fault = "this line is not one whole JSON object, as each must be in JSON lines"
		if err != nil && len(err.Error()) < 100 {
			r.fault += ": " + err.Error()
		}
		return true
	}
	r.cells, s.untrimmed = slices.Grow(r.cells, width)[:width], slices.Grow(s.untrimmed[:0], width)[:width]
	clear(r.cells)
	for key, value := range object.Object {
		j, ok := s.keys.exact[key]
		if !ok && s.keys.loose != nil {
			j, ok = s.keys.loose[looseName(key)]
		}
		if ok && r.cells[j].form != untyped {
			r.cells, r.fault = r.cells[:0], fmt.Sprintf("the key %s appears twice", quote(key))
			return true
		} else if ok {
			c := jsonField(value)
			s.untrimmed[j], c.text = c.text, trim(c.text)
			r.cells[j] = c
		}
	}
	return true
}

func jsonField(value *jsonlite.Value) field {
	switch kind := value.Kind(); kind {
	case jsonlite.Null:
		return field{form: null}
	case jsonlite.True, jsonlite.False:
		return field{text: typed.Bool(kind == jsonlite.True).Text, form: literal}
	case jsonlite.String:
		return field{text: []byte(value.String()), form: literal}
	case jsonlite.Number:
		c := newField([]byte(value.JSON()))
		if c.isPlain() {
			c.form = unmarked
		}
		return c
	}
	return field{text: []byte(value.JSON()), form: unsupported}
}
