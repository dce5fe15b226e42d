package dsl

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Reads lists, once each, the names that the rules read and do not define: the columns that the new
// net must have as inputs.
func (r *Rules) Reads() (names []string) {
	if r == nil {
		return nil
	}
	listed, lets := map[string]bool{}, map[*ruleFile]map[string]bool{}
	for _, f := range r.files {
		lets[f] = map[string]bool{}
	}
	for _, e := range r.order {
		for _, u := range e.uses {
			for _, name := range e.file.columns(u) {
				if !listed[name] && !lets[e.file][u.name] {
					listed[name], names = true, append(names, name)
				}
			}
		}
		if !e.isRule {
			lets[e.file][e.name.name] = true
		}
	}
	return names
}

// columns returns the inputs that a use would read, if its name is no let's.
func (f *ruleFile) columns(u use) (names []string) {
	var run []ir.Input
	switch {
	case u.index >= 0:
		return []string{ir.ElementName(u.name, u.index)}
	case f.basis == nil:
	case u.allInputs:
		run = f.basis.Inputs
	default:
		if i := slices.IndexFunc(f.basis.Arrays, func(a ir.Array) bool { return a.Name == u.name }); i >= 0 {
			run = f.basis.Inputs[f.basis.Arrays[i].First:][:f.basis.Arrays[i].Len]
		}
	}
	if run == nil && !u.allInputs {
		return []string{u.name}
	}
	for _, in := range run {
		names = append(names, in.Name)
	}
	return names
}

// Declared returns an input as the rules have known it so far. They keep their meaning only in a
// net that gives it the same stand-in.
func (r *Rules) Declared(name string) (in ir.Input, ok bool) {
	if r == nil {
		return ir.Input{}, false
	}
	for _, f := range r.files {
		if in := f.inputs[name]; in != nil {
			return *in, true
		}
	}
	return ir.Input{}, false
}

func inputsByName(net *ir.Net) map[string]*ir.Input {
	inputs := make(map[string]*ir.Input, len(net.Inputs))
	for i := range net.Inputs {
		inputs[net.Inputs[i].Name] = &net.Inputs[i]
	}
	return inputs
}
