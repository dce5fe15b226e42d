// Package xlsx lets package dataset read Excel's workbooks. Import it for that effect alone:
//
//	import _ "github.com/lsnnc/lsnnc/dataset/xlsx"
package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/xuri/excelize/v2"
)

func init() { typed.Openers["xlsx"] = open }

// maxUnpackedBytes bounds a workbook, which is held in memory. It is some 15 million cells.
const maxUnpackedBytes = 512 << 20

type table struct {
	book    *excelize.File
	archive *zip.Reader
	sheet   string
	part    string // where the archive has the sheet
	note    error
	formats map[int]numberFormat // by style
}

func open(file *io.SectionReader, sheet string) (typed.Table, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, errors.New("the workbook is cut short or damaged")
	}
	var unpacked uint64
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, 1<<40); unpacked > maxUnpackedBytes {
			return nil, fmt.Errorf("the workbook unpacks to more than the limit of %d MB; save the table as CSV or Parquet", maxUnpackedBytes>>20)
		}
	}
	t := &table{archive: archive, formats: map[int]numberFormat{}}
	if err := t.chooseSheet(sheet); err != nil {
		return nil, err
	}
	// With equal limits, the library leaves no temporary files for an interruption to strand.
	limits := excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes}
	if t.book, err = excelize.OpenReader(io.NewSectionReader(file, 0, file.Size()), limits); err != nil {
		return nil, damaged(err)
	}
	return t, nil
}

// chooseSheet takes the worksheet of this name or position, or else the first that is not hidden.
func (t *table) chooseSheet(wanted string) error {
	type sheet struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
		ID    string `xml:"id,attr"`
	}
	var book struct {
		Sheets []sheet `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
			Type   string `xml:",attr"`
		} `xml:"Relationship"`
	}
	if errors.Join(t.decode("xl/workbook.xml", &book), t.decode("xl/_rels/workbook.xml.rels", &links)) != nil {
		return errors.New("this ZIP archive is not an .xlsx workbook; unpack it, or save the table as .xlsx or CSV")
	}
	parts := map[string]string{}
	for _, link := range links.All {
		if part, absolute := strings.CutPrefix(link.Target, "/"); path.Base(link.Type) == "worksheet" {
			if parts[link.ID] = part; !absolute {
				parts[link.ID] = path.Join("xl", part)
			}
		}
	}
	sheets := slices.DeleteFunc(book.Sheets, func(s sheet) bool { return parts[s.ID] == "" })
	at := slices.IndexFunc(sheets, func(s sheet) bool {
		return strings.EqualFold(s.Name, wanted) || wanted == "" && (s.State == "" || s.State == "visible")
	})
	if position, err := strconv.Atoi(wanted); at < 0 && err == nil && position <= len(sheets) {
		at = position - 1
	}
	var names []string
	for _, s := range sheets {
		names = append(names, strconv.Quote(s.Name))
	}
	if at < 0 {
		return option.Errorf("%v: there is no worksheet %q among %s", option.Name("Sheet"), wanted, strings.Join(names, ", "))
	}
	if t.sheet, t.part = sheets[at].Name, parts[sheets[at].ID]; wanted == "" && len(sheets) > 1 {
		t.note = option.Errorf("worksheet %q, of %s; %v picks another", t.sheet, strings.Join(names, ", "), option.Set("Sheet", sheets[(at+1)%len(sheets)].Name))
	}
	return nil
}

func (t *table) decode(part string, into any) error {
	file, err := t.archive.Open(part)
	if err != nil {
		return err
	}
	defer file.Close()
	return xml.NewDecoder(file).Decode(into)
}

func (*table) Names() []string { return nil }

func (*table) Size() (rows, bytes int64) { return 0, 0 }

func (t *table) Note() error { return t.note }

func (t *table) Close() error { return t.book.Close() }

func damaged(cause error) error { return fmt.Errorf("the workbook is damaged: %v", cause) }
