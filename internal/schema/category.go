package schema

import "github.com/lsnnc/lsnnc/internal/cell"

// CategoryText returns a category as in the data: other for one that is not listed, and "" for -1,
// a missing value.
func CategoryText(categories *cell.Categories, other string, code int) string {
	switch {
	case code == -1:
		return ""
	case uint(code-1) < uint(len(categories.Names)):
		return categories.Names[code-1]
	}
	return other
}
