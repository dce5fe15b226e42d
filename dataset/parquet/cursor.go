package parquet

import (
	"bufio"
	"errors"
	"io"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// Limits on what is unpacked at one time. Most writers make pages of 1 MB.
const (
	maxColumnBytes = 128 << 20
	maxHeldBytes   = 1 << 30
)

// A cursor reads one column of a row group, value by value, into a cell.
type cursor struct {
	column
	cell *typed.Cell

	pages  parquet.Pages
	page   parquet.Page
	reader parquet.ValueReader
	values []parquet.Value // read from the page and not yet used
	buffer [64]parquet.Value
	text   []byte // room for the text of a number or a date
}

func (c *cursor) advance() error {
	for len(c.values) == 0 {
		if err := c.refill(); err != nil {
			return err
		}
	}
	value := c.values[0]
	if c.values = c.values[1:]; value.IsNull() {
		*c.cell = typed.Cell{}
	} else {
		*c.cell = c.convert(value, c.text[:0])
	}
	return nil
}

func (c *cursor) refill() (err error) {
	if c.reader == nil {
		c.release()
		if c.page, err = c.pages.ReadPage(); err == io.EOF {
			return errors.New("a column has fewer values than there are rows")
		} else if err != nil {
			return err
		}
		if c.reader = c.page.Values(); c.text == nil {
			c.text = make([]byte, 0, 64)
		}
	}
	n, err := c.reader.ReadValues(c.buffer[:])
	if c.values = c.buffer[:n]; err == io.EOF || n == 0 && err == nil {
		c.reader, err = nil, nil
	}
	return err
}

func (c *cursor) release() {
	if c.page != nil {
		parquet.Release(c.page)
	}
	c.page, c.reader, c.values = nil, nil, nil
}

func (c *cursor) close() (err error) {
	if c.release(); c.pages != nil {
		err, c.pages = c.pages.Close(), nil
	}
	return err
}

// heldBytes reads the headers of a column's pages, and returns the memory that its dictionary and its
// largest page take when they are unpacked. The library would allocate whatever a header says.
func heldBytes(file *io.SectionReader, chunk *format.ColumnMetaData) (int64, error) {
	at := chunk.DataPageOffset
	if chunk.DictionaryPageOffset > 0 {
		at = chunk.DictionaryPageOffset
	}
	var dictionary, largest int64
	buffered := bufio.NewReaderSize(nil, 512)
	for end := at + chunk.TotalCompressedSize; at < end; {
		buffered.Reset(io.NewSectionReader(file, at, end-at))
		var header format.PageHeader
		reader := new(thrift.CompactProtocol).NewReader(buffered)
		if err := thrift.NewDecoder(reader).Decode(&header); err != nil {
			return 0, err
		}
		if at += int64(reader.BytesRead()) + int64(header.CompressedPageSize); header.CompressedPageSize < 0 || at > min(end, file.Size()) {
			return 0, errors.New("a page is longer than its column")
		}
		// A run of equal values packs into a few bytes, and takes an index and a level for each when it is decoded.
		values := max(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues, header.DictionaryPageHeader.V.NumValues)
		if size := max(int64(header.UncompressedPageSize), 5*int64(values)); header.Type == format.DictionaryPage {
			dictionary += size
		} else {
			largest = max(largest, size)
		}
	}
	return dictionary + largest, nil
}
