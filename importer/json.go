package importer

import (
	"bytes"
	"encoding/json"
	"errors"
)

// A bounded list refuses more than maxTrees entries, since each takes far more memory than text.
type bounded[T any] []T

func (b *bounded[T]) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
		return errors.New("a list was expected")
	}
	for *b = nil; decoder.More(); {
		if len(*b) == maxTrees {
			return tooLarge("entries in a list", maxTrees)
		}
		var entry T
		if err := decoder.Decode(&entry); err != nil {
			return err
		}
		*b = append(*b, entry)
	}
	return nil
}

// What strictJSON writes for XGBoost's words. A NaN stands only where the number goes unread, and
// the largest float32 splits all finite values as infinity does.
var numberWords = [...]struct{ word, number string }{
	{"NaN", "0"}, {"Infinity", "3.4028235e38"}, {"true", "1"}, {"false", "0"},
}

// strictJSON replaces the numbers that JSON lacks, and the booleans of older versions.
func strictJSON(text []byte) []byte {
	strict := make([]byte, 0, len(text))
	inString := false
scan:
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\' && i+1 < len(text):
			strict = append(strict, c)
			i++
		case !inString && c >= 'I':
			for _, w := range numberWords {
				if bytes.HasPrefix(text[i:], []byte(w.word)) {
					strict = append(strict, w.number...)
					i += len(w.word) - 1
					continue scan
				}
			}
		}
		strict = append(strict, text[i])
	}
	return strict
}
