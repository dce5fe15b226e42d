package cell

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCodes(t *testing.T) {
	for _, c := range []struct {
		names []string
		codes map[string]int
	}{
		{[]string{"DE", "FR"}, map[string]int{"DE": 1, " fr\u00a0": 2, "ＤＥ": 1, "PE": 0, "None": 0, "yes": 0}},
		{[]string{"DE"}, map[string]int{"": -1, "?": -1, "na": -1, `\N`: -1, "#N/A": -1, "<NA>": -1, "-9.0": -1}},
		{[]string{"EU", "NA"}, map[string]int{"NA": 2, "na": 2, "": -1, "N/A": -1}},
		{[]string{"Cl", "Na"}, map[string]int{"Na": 2, "NA": -1}},
		{[]string{"hid", "hId"}, map[string]int{"hid": 1, "hId": 2, "HID": 0}},
		{[]string{"007", "12"}, map[string]int{"7": 1, "7.0": 1, "012": 2, "7.5": 0}},
		{[]string{"007", "7"}, map[string]int{"7": 2, "007": 1, "07": 0}},
		{[]string{"FALSE", "TRUE"}, map[string]int{"true": 2, "Y": 2, "1.0": 2, "no": 1, "maybe": 0}},
		{[]string{"Málaga", "Ko\u0308ln"}, map[string]int{"Ma\u0301laga": 1, "MÁLAGA": 1, "Malaga": 0, "Köln": 2, "KÖLN": 2, "KO\u0308LN": 2}},
		{[]string{"É", "é"}, map[string]int{"E\u0301": 1, "e\u0301": 2}},
		{[]string{"Việt", "한국"}, map[string]int{"Viê\u0323t": 1, "VIE\u0323\u0302T": 1, "\u1112\u1161\u11ab\u1100\u116e\u11a8": 2}},
	} {
		categories := NewCategories(c.names, []string{"-9"})
		for text, code := range c.codes {
			assert.Equal(t, code, categories.Code(text), "%q among %q", text, c.names)
		}
	}
}

func TestNumbers(t *testing.T) {
	const refused = -1
	gap := math.Inf(-1)
	for text, want := range map[string][3]float64{ // with a point, a comma and no known mark
		" 12 ": {12, 12, 12}, "12.5": {12.5, 12.5, 12.5}, "12,5": {12.5, 12.5, 12.5}, "−.5e1": {-5, -5, -5},
		"2.400": {2.4, 2400, 2.4}, "2,400": {2400, 2.4, refused}, "0,400": {0.4, 0.4, 0.4}, "2 400": {2400, 2400, 2400},
		"1.234,5": {1234.5, 1234.5, 1234.5}, "1,234,567": {1234567, 1234567, 1234567}, "5.": {5, 5, 5},
		"TRUE": {1, 1, 1}, "false": {0, 0, 0},
		"": {gap, gap, gap}, "none": {gap, gap, gap}, "-999,0": {gap, gap, gap}, "Unknown": {gap, gap, gap},
	} {
		for k, mark := range []byte{'.', ',', 0} {
			got, ok := Number(text, mark, []string{"-999", "unknown"})
			if !ok {
				got = refused
			} else if math.IsNaN(got) {
				got = gap
			}
			assert.Equal(t, want[k], got, "%q with the mark %q", text, mark)
		}
	}
	for _, text := range []string{"inf", "0x10", "1_0", "1e", "1e1_0", "1,23,456", "5,", ".", "-", "12 kg", "1 2"} {
		_, ok := Number(text, '.', nil)
		assert.False(t, ok, text)
	}
}
