package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"testing"
	"time"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

// workbook has a sheet of notes, and one with a table under a title, away from the corner.
func workbook(t *testing.T) []byte {
	book := excelize.NewFile()
	require.NoError(t, book.SetCellValue("Sheet1", "A1", "See the other sheet"))
	_, err := book.NewSheet("March orders")
	require.NoError(t, err)
	day := time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
	for i, row := range [][]any{
		{"Orders in March"},
		nil,
		{"when", "amount", "shop", "zip", "member", "class", "note"},
		{day, 1234.5678, "10", 1141, true, "a", "x"},
		{day.Add(36 * time.Hour), nil, "20", 90210, false, "b", "x"},
		nil,
		{day.AddDate(0, 0, 2), "#N/A", "10", 1141, true, "b"},
		{day.AddDate(0, 0, 3), "7.5", "10", 1141, true, "a"},
	} {
		require.NoError(t, book.SetSheetRow("March orders", fmt.Sprint("B", i+1), &row))
	}
	for column, format := range map[string]string{"C": `#,##0.00 "USD"`, "E": "00000"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		require.NoError(t, err)
		require.NoError(t, book.SetColStyle("March orders", column, style))
	}
	file, err := book.WriteToBuffer()
	require.NoError(t, err)
	return file.Bytes()
}

func TestCellsKeepTheirTypes(t *testing.T) {
	file := workbook(t)
	for _, sheet := range []string{"march orders", "2"} {
		table, summary, err := dataset.Read("f", bytes.NewReader(file), dataset.Options{Sheet: sheet, Ignore: []string{"note"}})
		require.NoError(t, err)
		var inputs []string
		for _, input := range table.Inputs {
			inputs = append(inputs, fmt.Sprint(input.Name, input.Categories))
		}
		assert.Equal(t, []string{"amount[]", "shop[10 20]", "zip[01141 90210]", "member[False True]"}, inputs)
		assert.Equal(t, "[1234.5678 1 1 2 NaN 2 2 1 NaN 1 1 2 7.5 1 1 2]", fmt.Sprint(table.Values))
		assert.Equal(t, []int32{4, 5, 7, 8}, table.Lines)
		assert.Contains(t, summary.String(), `"when" (dates)`)
	}
	table, _, err := dataset.Read("f", bytes.NewReader(file), dataset.Options{Sheet: "2", Label: "class", Time: "when"})
	require.NoError(t, err)
	assert.Equal(t, 36*3600.0, table.Times[1]-table.Times[0])
}

func TestEmptyRowsKeepTheirPlaces(t *testing.T) {
	book := excelize.NewFile()
	for cell, value := range map[string]string{"A1": "x", "B1": "y", "A3": "1", "B3": "2", "A6": "3", "B6": "4", "A7": ""} {
		require.NoError(t, book.SetCellValue("Sheet1", cell, value))
	}
	require.NoError(t, book.SetRowHeight("Sheet1", 9, 30))
	file, err := book.WriteToBuffer()
	require.NoError(t, err)
	reader, err := dataset.NewReader("f", file, ir.New([]ir.Input{{Name: "x"}, {Name: "y"}}), dataset.Options{Unlabelled: true})
	require.NoError(t, err)
	defer reader.Close()
	rows, err := reader.ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []int{2, 3, 4, 5, 6, 7}, rows.Lines)
}

func TestAFormulaWithoutAValueIsNoGap(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"x", "y", "class"}, {1.5, 2, "a"}, {2.5, nil, "b"}} {
		require.NoError(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	file, err := book.WriteToBuffer()
	require.NoError(t, err)
	archive, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	require.NoError(t, err)
	var edited bytes.Buffer
	w := zip.NewWriter(&edited)
	for _, part := range archive.File {
		text, err := fs.ReadFile(archive, part.Name)
		require.NoError(t, err)
		to, err := w.Create(part.Name)
		require.NoError(t, err)
		to.Write(bytes.Replace(text, []byte("<v>2.5</v>"), []byte("<f>A2+1</f><v/>"), 1)) // as openpyxl writes it
	}
	require.NoError(t, w.Close())
	_, _, err = dataset.Read("f", bytes.NewReader(edited.Bytes()), dataset.Options{})
	assert.ErrorContains(t, err, "f:3:1: this formula was never calculated")
	_, _, err = dataset.Read("f", &edited, dataset.Options{Ignore: []string{"x"}})
	assert.NoError(t, err)
}

func TestRefusals(t *testing.T) {
	archive := func(size uint64) []byte {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		_, err := w.CreateRaw(&zip.FileHeader{Name: "table.csv", UncompressedSize64: size})
		require.NoError(t, err)
		require.NoError(t, w.Close())
		return file.Bytes()
	}
	file := workbook(t)
	_, _, err := dataset.Read("f", bytes.NewReader(file), dataset.Options{})
	assert.ErrorContains(t, err, `Sheet: "March orders" picks another`)
	for want, data := range map[string][]byte{
		`there is no worksheet "April" among "Sheet1", "March orders"`: file,
		"the workbook is cut short":                                    file[:len(file)-100],
		"this ZIP archive is not an .xlsx workbook":                    archive(0),
		"unpacks to more than the limit of 512 MB":                     archive(1 << 30),
	} {
		_, _, err := dataset.Read("f", bytes.NewReader(data), dataset.Options{Sheet: "April"})
		assert.ErrorContains(t, err, want)
	}
}
