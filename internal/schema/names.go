package schema

import (
	"regexp"

	"github.com/lsnnc/lsnnc/internal/goname"
)

var trailingUnit = regexp.MustCompile(`\s+[(\[][^()\[\]]*[)\]]$`)

// fieldNames leaves out a unit such as " (cm)", unless that alone tells two inputs apart.
func fieldNames(columns []string) []string {
	names, users := make([]string, len(columns)), map[string]int{}
	for i, column := range columns {
		names[i] = goname.Exported(trailingUnit.ReplaceAllString(column, ""))
		users[names[i]]++
	}
	fields := goname.NewScope("Row", "Classify", "MarshalJSON", "UnmarshalJSON")
	for i, column := range columns {
		if users[names[i]] > 1 {
			names[i] = goname.Exported(column)
		}
		names[i] = fields.Unique(names[i])
	}
	return names
}
