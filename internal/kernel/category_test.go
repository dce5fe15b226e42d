package kernel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseCategory(t *testing.T) {
	for _, c := range []struct {
		categories []string
		codes      map[string]int
	}{
		{[]string{"DE", "Na", "hid", "hId"}, map[string]int{" de ": 1, "Na": 2, "NA": -1, "hId": 4, "HID": 0, "PE": 0, "": -1, "-9.0": -1}},
		{[]string{"0", "01067", "1.5", "-2"}, map[string]int{"0.0": 1, "1067": 2, "1067.00": 2, "1": 0, "-2.0": 4, "no": 0}},
		{[]string{"FALSE", "TRUE"}, map[string]int{"true": 2, "Yes": 2, "1.0": 2, "0": 1, "maybe": 0}},
		{[]string{"F", "M"}, map[string]int{"f": 1, "no": 0}},
	} {
		for text, code := range c.codes {
			assert.Equal(t, code, ParseCategory(c.categories, []string{"-9"}, text), "%q among %q", text, c.categories)
		}
	}
}
