package main

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"iter"
	"log"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// The functions of this file rewrite a table of numbers whose last column is the class c0 or c1.

// cellsOf yields the header and then the rows, without holding the table in memory.
func cellsOf(table generator, random *rand.Rand) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		r, w := io.Pipe()
		defer r.Close()
		go func() {
			table(w, random)
			w.Close()
		}()
		lines := bufio.NewScanner(r)
		for row := 0; lines.Scan() && yield(row, strings.Split(lines.Text(), ",")); row++ {
		}
	}
}

func asJSONLines(table generator) generator {
	return func(w io.Writer, random *rand.Rand) {
		var names []string
		for row, cells := range cellsOf(table, random) {
			if last := len(cells) - 1; row == 0 {
				names = cells
			} else {
				fmt.Fprintf(w, "{%s, %q: %q}\n", joined(last, func(i int) string { return `"` + names[i] + `": ` + cells[i] }), names[last], cells[last])
			}
		}
	}
}

func asARFF(table generator) generator {
	return func(w io.Writer, random *rand.Rand) {
		for row, cells := range cellsOf(table, random) {
			if row == 0 {
				fmt.Fprintf(w, "@relation rows\n@attribute %s {c0,c1}\n@data\n", strings.Join(cells, " numeric\n@attribute "))
			} else {
				fmt.Fprintln(w, strings.Join(cells, ","))
			}
		}
	}
}

// asParquet leaves the class out.
func asParquet(table generator) generator {
	return func(w io.Writer, random *rand.Rand) {
		var out *parquet.GenericWriter[struct{}]
		for row, cells := range cellsOf(table, random) {
			if cells = cells[:len(cells)-1]; row == 0 {
				columns := parquet.Group{}
				for _, name := range cells {
					columns[name] = parquet.Leaf(parquet.DoubleType)
				}
				// Small buffers, as this process's memory counts toward that of the commands.
				out = parquet.NewGenericWriter[struct{}](w, parquet.NewSchema("rows", columns), parquet.Compression(&parquet.Snappy),
					parquet.PageBufferSize(1<<20/len(cells)), parquet.MaxRowsPerRowGroup(int64(1<<20/len(cells))))
				continue
			}
			values := make(parquet.Row, len(cells))
			for i, cell := range cells {
				number, _ := strconv.ParseFloat(cell, 64)
				values[i] = parquet.DoubleValue(number).Level(0, 0, i)
			}
			if _, err := out.WriteRows([]parquet.Row{values}); err != nil {
				log.Fatal(err)
			}
		}
		out.Close()
	}
}

func asWorkbook(table generator) generator {
	const schemas = "http://schemas.openxmlformats.org/"
	const links = `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="r" Type="` +
		schemas + `officeDocument/2006/relationships/%s" Target="%s"/></Relationships>`
	return func(w io.Writer, random *rand.Rand) {
		archive := zip.NewWriter(w)
		defer archive.Close()
		part := func(name string) io.Writer {
			part, err := archive.Create(name)
			if err != nil {
				log.Fatal(err)
			}
			return part
		}
		fmt.Fprint(part("[Content_Types].xml"), `<Types xmlns="`+schemas+`package/2006/content-types"/>`)
		fmt.Fprintf(part("_rels/.rels"), links, "officeDocument", "xl/workbook.xml")
		fmt.Fprintf(part("xl/_rels/workbook.xml.rels"), links, "worksheet", "worksheets/sheet1.xml")
		fmt.Fprint(part("xl/workbook.xml"), `<workbook xmlns="`+schemas+`spreadsheetml/2006/main" xmlns:r="`+schemas+
			`officeDocument/2006/relationships"><sheets><sheet name="rows" sheetId="1" r:id="r"/></sheets></workbook>`)
		sheet := part("xl/worksheets/sheet1.xml")
		fmt.Fprint(sheet, `<worksheet xmlns="`+schemas+`spreadsheetml/2006/main"><sheetData>`)
		for row, cells := range cellsOf(table, random) {
			fmt.Fprintf(sheet, `<row r="%d">`, row+1)
			for i, cell := range cells {
				if row == 0 || i == len(cells)-1 {
					fmt.Fprintf(sheet, `<c t="inlineStr"><is><t>%s</t></is></c>`, cell)
				} else {
					fmt.Fprintf(sheet, `<c><v>%s</v></c>`, cell)
				}
			}
			fmt.Fprint(sheet, `</row>`)
		}
		fmt.Fprint(sheet, `</sheetData></worksheet>`)
	}
}
