package dsl

import (
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
)

// A translator writes one file's statements so that they mean in the new net what they meant before.
type translator struct {
	*checker // over the new net
	from     *ruleFile
	merger   *merger
	own      map[string]bool   // the file's lets, as they are spelled
	renamed  map[string]string // each let so far, and its spelling in the new net
	lets     []byte            // that the statement in hand needs
}

func (t *translator) translate(e *entry) []byte {
	part := syntax.Comments(t.File, e.at)
	edit := syntax.NewEditor(t.File, part)
	t.lets = nil
	spelled := syntax.Quote(e.name.name)
	if !e.isRule && t.merger.taken[spelled] {
		spelled = t.freeName(e.name.name)
		edit.Replace(e.name.at, spelled)
	}
	mark := part.End + 1 // where the comment about its origin goes, if it gets one
	if e.isRule && t.from.alone && !strings.HasSuffix(e.remark, copiedComment) {
		mark = min(syntax.Remark(t.File, e.at.Start).End, part.End)
	}
	replace := func(at source.Span, text string) {
		if mark <= at.Start {
			edit.Insert(mark, "  "+copiedComment)
			mark = part.End + 1
		}
		edit.Replace(at, text)
	}
	for _, u := range e.uses {
		if name, isLet := t.renamed[u.name]; !isLet || u.allInputs {
			t.keepMeaning(u, replace)
		} else if name != syntax.Quote(u.name) {
			replace(u.at, name)
		}
	}
	replace(source.Span{Start: part.End, End: part.End}, "")
	if _, twice := t.renamed[e.name.name]; !e.isRule && !twice {
		t.renamed[e.name.name], t.merger.taken[spelled] = spelled, true
	}
	return append(t.lets, edit.Text()...)
}

func (t *translator) freeName(name string) string {
	for k := 1; ; k++ {
		free := syntax.Quote(name + "_" + strconv.Itoa(k))
		if k == 1 {
			free = syntax.Quote(name)
		}
		if !t.merger.taken[free] && !t.own[free] {
			t.merger.taken[free] = true
			return free
		}
	}
}
