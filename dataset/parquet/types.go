package parquet

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

type column struct {
	name    string
	leaf    int       // its place in a row group
	convert converter // nil if the column is nested or of an unsupported type
}

// A converter makes a cell of a value that is not null. It may append the cell's text to room.
type converter func(value parquet.Value, room []byte) typed.Cell

func converterFor(c *parquet.Column) converter {
	if !c.Leaf() || c.Repeated() {
		return nil
	}
	var logical format.LogicalTypeValue
	if t := c.Type().LogicalType(); t != nil {
		logical = t.Value
	}
	kind := c.Type().Kind()
	switch t := logical.(type) {
	case nil:
		return plainConverters[kind]
	case *format.StringType, *format.EnumType:
		return plainConverters[parquet.ByteArray]
	case *format.NullType:
		return func(parquet.Value, []byte) typed.Cell { return typed.Cell{} }
	case *format.UUIDType:
		return func(v parquet.Value, room []byte) typed.Cell { return text(appendUUID(room, v.ByteArray())) }
	case *format.IntType:
		if t.IsSigned {
			return signed
		}
		return unsigned
	case *format.Float16Type:
		return half
	case *format.DecimalType:
		if t.Scale < 0 || t.Scale > 100 {
			return nil
		}
		return func(v parquet.Value, room []byte) typed.Cell { return decimal(v, int(t.Scale), room) }
	case *format.DateType:
		return func(v parquet.Value, room []byte) typed.Cell {
			return text(time.Unix(86400*integer(v), 0).UTC().AppendFormat(room, time.DateOnly))
		}
	case *format.TimeType:
		return instant(t.Unit, "15:04:05.999999999")
	case *format.TimestampType:
		if t.IsAdjustedToUTC {
			return instant(t.Unit, dateTime+"Z07:00")
		}
		return instant(t.Unit, dateTime)
	}
	return nil
}

const dateTime = "2006-01-02 15:04:05.999999999"

var plainConverters = map[parquet.Kind]converter{
	parquet.Boolean:   func(v parquet.Value, _ []byte) typed.Cell { return typed.Bool(v.Boolean()) },
	parquet.Int32:     signed,
	parquet.Int64:     signed,
	parquet.Int96:     julian,
	parquet.Float:     single,
	parquet.Double:    func(v parquet.Value, _ []byte) typed.Cell { return number(v.Double(), nil) },
	parquet.ByteArray: func(v parquet.Value, _ []byte) typed.Cell { return text(v.ByteArray()) },
}

func text(content []byte) typed.Cell { return typed.Cell{Kind: typed.Text, Text: content} }

func number(value float64, spelling []byte) typed.Cell {
	return typed.Cell{Kind: typed.Number, Number: value, Text: spelling}
}

func integer(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// Integers keep their digits, which a float64 may not hold.
func signed(v parquet.Value, room []byte) typed.Cell {
	return number(float64(integer(v)), strconv.AppendInt(room, integer(v), 10))
}

func unsigned(v parquet.Value, room []byte) typed.Cell {
	n := v.Uint64()
	if v.Kind() == parquet.Int32 {
		n = uint64(v.Uint32())
	}
	return number(float64(n), strconv.AppendUint(room, n, 10))
}

// single gives the 5.1 that was written, and that a CSV file of the column would hold, not 5.0999999.
func single(v parquet.Value, room []byte) typed.Cell {
	value, _ := strconv.ParseFloat(string(strconv.AppendFloat(room, float64(v.Float()), 'e', -1, 32)), 64)
	return number(value, nil)
}

// half reads IEEE 754's binary16.
func half(v parquet.Value, _ []byte) typed.Cell {
	bits := int(binary.LittleEndian.Uint16(v.ByteArray()))
	exponent, fraction := bits>>10&31, float64(bits&1023)
	value := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		value = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		value = math.Inf(1)
	case exponent == 31:
		value = math.NaN()
	}
	return number(math.Copysign(value, float64(-(bits>>15))+0.5), nil)
}

// decimal goes through the digits, and so rounds as text would.
func decimal(v parquet.Value, scale int, room []byte) typed.Cell {
	var unscaled big.Int
	if kind := v.Kind(); kind == parquet.Int32 || kind == parquet.Int64 {
		unscaled.SetInt64(integer(v))
	} else if bytes := v.ByteArray(); unscaled.SetBytes(bytes).BitLen() == 8*len(bytes) && len(bytes) > 0 {
		unscaled.Sub(&unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes)))) // two's complement
	}
	if unscaled.Sign() < 0 {
		room = append(room, '-')
	}
	digits := fmt.Appendf(room, "%0*s", scale+1, unscaled.Abs(&unscaled).String())
	if scale > 0 {
		digits = slices.Insert(digits, len(digits)-scale, '.')
	}
	value, _ := strconv.ParseFloat(string(digits), 64)
	return number(value, digits)
}

func instant(unit format.TimeUnit, layout string) converter {
	step := int64(unit.Value.Duration())
	perSecond := int64(time.Second) / step
	return func(v parquet.Value, room []byte) typed.Cell {
		return text(time.Unix(integer(v)/perSecond, integer(v)%perSecond*step).UTC().AppendFormat(room, layout))
	}
}

// julian reads the time stamps of Spark and Impala: nanoseconds into a Julian day.
func julian(v parquet.Value, room []byte) typed.Cell {
	const unixEpoch = 2440588
	parts := v.Int96()
	return text(time.Unix(86400*(int64(parts[2])-unixEpoch), int64(parts[1])<<32|int64(parts[0])).UTC().AppendFormat(room, dateTime))
}

func appendUUID(text, id []byte) []byte {
	for i, b := range id {
		if i == 4 || i == 6 || i == 8 || i == 10 {
			text = append(text, '-')
		}
		text = hex.AppendEncode(text, []byte{b})
	}
	return text
}
