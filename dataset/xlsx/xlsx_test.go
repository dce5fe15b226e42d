package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/lsnnc/lsnnc/dataset"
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
