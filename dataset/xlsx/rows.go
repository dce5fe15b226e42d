package xlsx

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
	"github.com/xuri/excelize/v2"
)

// rows streams a worksheet. The library's stream gives each cell's value but not its type, which it
// only has for a sheet that it holds whole, at some 300 bytes a cell. So the types are read beside it.
type rows struct {
	*table
	values *excelize.Rows
	markup *xml.Decoder
	file   io.Closer

	number   int // of the row in cells
	returned int // the last row that Next gave
	ended    bool
	cells    []typed.Cell
}

func (t *table) Rows([]bool) (typed.Rows, error) {
	values, err := t.book.Rows(t.sheet)
	if err != nil {
		return nil, damaged(err)
	}
	file, err := t.archive.Open(t.part)
	if err != nil {
		return nil, damaged(err)
	}
	return &rows{table: t, values: values, markup: xml.NewDecoder(file), file: file}, nil
}

func (r *rows) Close() error { return errors.Join(r.values.Close(), r.file.Close()) }

// Next also gives the empty rows within the table, for which a worksheet holds nothing.
func (r *rows) Next() ([]typed.Cell, int, error) {
	if r.ended {
		return nil, 0, io.EOF
	}
	if r.returned == r.number {
		if err := r.readFilledRow(); err != nil {
			return nil, r.number, err
		}
	}
	if r.returned > 0 && r.returned+1 < r.number {
		r.returned++
		return nil, r.returned, nil
	}
	r.returned = r.number
	return r.cells, r.number, nil
}

// readFilledRow passes over the rows that have only formatting, often thousands of them below a table.
func (r *rows) readFilledRow() error {
	var values []string
	var cell xml.StartElement
	for column, filled := 0, false; ; {
		token, err := r.markup.RawToken()
		if err != nil {
			return damaged(errors.New("the worksheet is cut short"))
		}
		switch tag := token.(type) {
		case xml.StartElement:
			switch tag.Name.Local {
			case "row":
				if values, err = r.startRow(tag); err != nil {
					return damaged(err)
				}
				column = 0
			case "c":
				cell, column = tag, column+1
				if place, _, err := excelize.CellNameToCoordinates(attribute(tag, "r")); err == nil {
					column = place
				}
				if column <= len(values) && values[column-1] != "" {
					r.cells[column-1], filled = r.cell(tag, values[column-1]), true
				}
				// pandas writes a gap as empty text.
				filled = filled || attribute(tag, "t") == "s" || attribute(tag, "t") == "inlineStr"
			case "f":
				if column >= 1 && column <= len(values) && values[column-1] == "" && attribute(cell, "t") != "str" {
					r.cells[column-1].Kind, filled = typed.Uncalculated, true
				}
			}
		case xml.EndElement:
			if tag.Name.Local == "sheetData" {
				r.ended = true
				return io.EOF
			} else if tag.Name.Local == "row" && filled {
				return nil
			}
		}
	}
}

// startRow brings the library to the same row, and returns its values.
func (r *rows) startRow(tag xml.StartElement) (values []string, err error) {
	number, err := strconv.Atoi(attribute(tag, "r"))
	if err != nil {
		number = r.number + 1
	}
	if number <= r.number || number > excelize.TotalRows {
		return nil, errors.New("its rows are out of order")
	}
	for ; r.number < number; r.number++ {
		r.values.Next()
		if values, err = r.values.Columns(excelize.Options{RawCellValue: true}); err != nil {
			return nil, err
		}
	}
	r.cells = append(r.cells[:0], make([]typed.Cell, len(values))...)
	return values, nil
}

func attribute(tag xml.StartElement, name string) string {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (t *table) cell(tag xml.StartElement, value string) typed.Cell {
	kind := attribute(tag, "t")
	if kind == "b" {
		return typed.Bool(value == "1")
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || kind != "" && kind != "n" {
		return typed.Cell{Kind: typed.Text, Text: []byte(value)}
	}
	style, _ := strconv.Atoi(attribute(tag, "s"))
	switch format := t.format(style); {
	case format.isDate:
		date, err := excelize.ExcelDateToTime(number, t.countsFrom1904())
		if layout := time.DateTime; err == nil {
			if number < 1 {
				layout = time.TimeOnly
			} else if number == float64(int64(number)) {
				layout = time.DateOnly
			}
			return typed.Cell{Kind: typed.Text, Text: date.AppendFormat(nil, layout)}
		}
	case format.digits > 0 && strings.Trim(value, "0123456789") == "":
		return typed.Cell{Kind: typed.Text, Text: []byte(strings.Repeat("0", max(0, format.digits-len(value))) + value)}
	}
	return typed.Cell{Kind: typed.Number, Number: number, Text: []byte(value)}
}

func (t *table) countsFrom1904() bool {
	properties, err := t.book.GetWorkbookProps()
	return err == nil && properties.Date1904 != nil && *properties.Date1904
}

// A numberFormat is all that tells a date or a postcode from any other number.
type numberFormat struct {
	isDate bool
	digits int // of a code that is shown with leading zeros
}

// formatText matches what a format shows as it stands, and its colours and conditions.
var formatText = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^]]*\]|(?i:general)`)

func (t *table) format(style int) numberFormat {
	format, known := t.formats[style]
	if known {
		return format
	}
	if s, err := t.book.GetStyle(style); err == nil && s.CustomNumFmt != nil {
		code := *s.CustomNumFmt
		// [h]:mm is a length of time.
		format.isDate = strings.ContainsAny(formatText.ReplaceAllString(code, ""), "ydhsYDHS") && !strings.Contains(code, "[h")
		if len(code) > 2 && strings.Trim(code, "0") == "" {
			format.digits = len(code)
		}
	} else if err == nil { // ECMA-376 numbers the built-in formats.
		id := s.NumFmt
		format.isDate = id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 50 && id <= 58
	}
	t.formats[style] = format
	return format
}
