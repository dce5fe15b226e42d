package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesHeading = `The lsnnc program holds the Go standard library, the modules below and the Liberation Sans font.
Portions of this software are copyright © The FreeType Project (www.freetype.org), used under the FreeType License.
`

// noticeFile matches the files that a licence asks to be passed on. LICENSE-SIL is the font's.
var noticeFile = regexp.MustCompile(`(?i)^(?:licen[cs]e|copying|notice|patents|ftl)(?:[-_.](?:[^g].*))?$`)

// collectNotices gathers the notices of the packages that the program links on one system: those in
// a package's folder, and in the folders above it within its module.
func collectNotices(system, processor string) (member, error) {
	const format = "{{if .Standard}}{{.Root}}\t{{.Root}}\tGo\n{{else if not .Module.Main}}{{.Dir}}\t{{.Module.Dir}}\t{{.Module.Path}}@{{.Module.Version}}\n{{end}}"
	listing, err := goCommand(system, processor, "list", "-deps", "-f", format, "github.com/lsnnc/lsnnc/cmd/lsnnc").Output()
	if err != nil {
		return member{}, err
	}
	files, hasNotice := map[string]string{}, map[string]bool{} // by title, and by module
	for line := range strings.FieldsFuncSeq(string(listing), func(r rune) bool { return r == '\n' }) {
		parts := strings.Split(line, "\t")
		root, module := parts[1], parts[2]
		dirs := []string{filepath.Join(root, "licenses")}
		for dir := parts[0]; len(dir) >= len(root); dir = filepath.Dir(dir) {
			dirs = append(dirs, dir)
		}
		found := hasNotice[module]
		for _, dir := range dirs {
			entries, _ := os.ReadDir(dir) // Few modules have a folder of licences.
			for _, entry := range entries {
				if path := filepath.Join(dir, entry.Name()); !entry.IsDir() && noticeFile.MatchString(entry.Name()) {
					files[module+filepath.ToSlash(path[len(root):])], found = path, true
				}
			}
		}
		if hasNotice[module] = found; !found {
			return member{}, fmt.Errorf("%s has no licence file", module)
		}
	}
	text := []byte(noticesHeading)
	for _, title := range slices.Sorted(maps.Keys(files)) {
		notice, err := os.ReadFile(files[title])
		if err != nil {
			return member{}, err
		}
		text = fmt.Appendf(text, "\n==== %s ====\n\n%s", title, notice)
	}
	return member{name: "NOTICES.txt", mode: 0o644, data: text}, nil
}
