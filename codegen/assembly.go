package codegen

import "strings"

// A routine is a function in assembly, from just after its name.
type routine struct {
	name   string
	pieces []piece
}

// A piece belongs to an optional section if it lies between the comments "section NAME" and "end".
type piece struct{ section, text string }

var compact = strings.NewReplacer(", ", ",", "$+", "$")

// splitAssembly drops comments and padding, which are much of the file.
func splitAssembly(text string) []routine {
	var routines []routine
	for _, body := range strings.Split(text, "\nTEXT ·")[1:] {
		r, section := routine{name: body[:strings.IndexByte(body, '(')]}, ""
		for line := range strings.Lines(body[len(r.name):]) {
			switch words := strings.Fields(line); {
			case len(words) == 3 && words[1] == "section":
				section = words[2]
			case len(words) == 2 && words[1] == "end":
				section = ""
			case len(words) > 0 && words[0] != "//":
				indent := line[:len(line)-len(strings.TrimPrefix(line, "\t"))]
				r.pieces = append(r.pieces, piece{section, indent + compact.Replace(strings.Join(words, " ")) + "\n"})
			}
		}
		routines = append(routines, r)
	}
	return routines
}
