package vector

import (
	"encoding/binary"
	"math/bits"

	"hivelab/engine/types"
)

// AppendText prints a row as Hive shows it in a result.
func (v *Vector) AppendText(dst []byte, row int32, rules *types.Rules) []byte {
	if !v.IsNull(row) {
		switch v.Type.Kind {
		case types.KindString:
			return append(dst, v.Bytes(row)...)
		case types.KindInt, types.KindBigInt:
			return types.AppendInt(dst, v.Int(row))
		case types.KindDouble:
			return types.AppendDouble(dst, v.Float(row), rules)
		case types.KindDecimal:
			return types.AppendDecimal(dst, v.Wide(row), v.Type.Scale())
		case types.KindDate:
			if v.Int(row) >= types.FirstDay {
				return types.AppendDate(dst, v.Int(row))
			}
		}
	}
	return v.Peek(row).AppendText(dst, rules)
}

// ParseFields reads these rows of text, a flat vector of strings, as the text SerDe reads fields of
// v's primitive type. It resizes v to text's length and fills the same rows; strings borrow from text.
func (v *Vector) ParseFields(text *Vector, rows []int32, rules *types.Rules) {
	v.parse(text, rows, func(s string) types.Value { return types.ParseField(s, v.Type, rules) }, rules)
}

// CastText is ParseFields, reading as CAST does.
func (v *Vector) CastText(text *Vector, rows []int32, rules *types.Rules) {
	v.parse(text, rows, func(s string) types.Value { return types.CastText(s, v.Type, rules) }, rules)
}

// parse runs a quick loop that reads the usual spellings, on which files and CAST agree, and leaves
// the other rows to slow.
func (v *Vector) parse(text *Vector, rows []int32, slow func(string) types.Value, rules *types.Rules) {
	v.Resize(text.Len())
	if text.HasNulls() {
		v.Nulls = append(v.Nulls, text.Nulls...)
	}
	other := func(row int32) {
		if !text.IsNull(row) {
			v.Set(row, slow(text.Text(row)))
		}
	}
	switch t := v.Type; {
	case t.IsText():
		v.fitText(text, rows)
	case t.IsInteger():
		v.parseInts(text, rows, other)
	case t == types.Double || t.Kind == types.KindDecimal:
		v.parseFractions(text, rows, other)
	case t == types.Date:
		for _, row := range rows {
			s := text.Text(row)
			var ok bool
			if v.Ints[row], ok = types.ParseDate(s, rules); !ok || len(s) != len("2024-01-31") {
				other(row)
			}
		}
	case t == types.Timestamp:
		for _, row := range rows {
			var ok bool
			if v.Wides[row], ok = types.ParseTimestamp(text.Text(row), rules); !ok {
				other(row)
			}
		}
	default:
		for _, row := range rows {
			other(row)
		}
	}
}

func (v *Vector) fitText(text *Vector, rows []int32) {
	v.Borrow(text.Data)
	copy(v.Spans, text.Spans)
	if v.Type != types.String {
		for _, row := range rows {
			v.Spans[row].End = v.Spans[row].Start + uint32(len(types.Fit(text.Text(row), v.Type)))
		}
	}
}

const everyByte = 0x0101010101010101

// digitWord returns the last n bytes, 1 to 8, of the word that ends at end, with each digit turned
// into its value and zeros before them. Under wasm one step over a word is far cheaper than a loop.
func digitWord(data []byte, end, n uint32) uint64 {
	return (binary.LittleEndian.Uint64(data[end-8:end]) ^ everyByte*'0') & (^uint64(0) << ((64 - 8*n) & 63))
}

// nonDigits marks with their top bit the bytes of a digitWord that were not digits.
func nonDigits(word uint64) uint64 { return (word + everyByte*(0x80-10) | word) & (everyByte * 0x80) }

// wordValue returns the number that the eight digits of a digitWord spell.
func wordValue(word uint64) int64 {
	word = (word*10 + word>>8) & 0x00ff00ff00ff00ff
	word = (word*100 + word>>16) & 0x0000ffff0000ffff
	return int64((word*10000 + word>>32) & 0xffffffff)
}

func (v *Vector) parseInts(text *Vector, rows []int32, other func(int32)) {
	for rows = v.parseShortInts(text, rows); len(rows) > 0; rows = v.parseShortInts(text, rows[1:]) {
		var ok bool
		if v.Ints[rows[0]], ok = types.ParseInt(text.Text(rows[0]), v.Type.Kind); !ok {
			other(rows[0])
		}
	}
}

// parseShortInts returns the rows from the first that is not up to eight digits. With no call, its loop keeps its registers.
func (v *Vector) parseShortInts(text *Vector, rows []int32) (rest []int32) {
	data, spans, out, spare := text.Data, text.Spans, v.Ints, types.SpareBits(v.Type.Kind)&63
	for k, row := range rows {
		span := spans[row]
		n := span.End - span.Start
		if n-1 >= 8 || span.End < 8 {
			return rows[k:]
		}
		word := digitWord(data, span.End, n)
		value := wordValue(word)
		if nonDigits(word) != 0 || value<<spare>>spare != value {
			return rows[k:]
		}
		out[row] = value
	}
	return nil
}

var tens = [8]int64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7}

func (v *Vector) parseFractions(text *Vector, rows []int32, other func(int32)) {
	for rows = v.parseShortFractions(text, rows); len(rows) > 0; rows = v.parseShortFractions(text, rows[1:]) {
		row, s, ok := rows[0], text.Text(rows[0]), false
		if v.Type == types.Double {
			v.Floats[row], ok = types.ParseFloat(s, types.KindDouble)
		} else if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
			v.Wides[row], ok = types.ParseDecimal(s, v.Type)
		}
		if !ok {
			other(row)
		}
	}
}

// parseShortFractions is parseShortInts for digits with a point.
func (v *Vector) parseShortFractions(text *Vector, rows []int32) (rest []int32) {
	data, spans, floats, wides := text.Data, text.Spans, v.Floats, v.Wides
	largest, wanted := types.Pow10(min(v.Type.Precision(), 18)), v.Type.Scale()
	for k, row := range rows {
		span := spans[row]
		n := span.End - span.Start
		if n-1 >= 8 || span.End < 8 {
			return rows[k:]
		}
		word, scale := digitWord(data, span.End, n), 0
		if mark := nonDigits(word) >> 7; mark != 0 {
			if mark&(mark-1) != 0 || word&(mark*0xff) != mark*('.'^'0') || n == 1 {
				return rows[k:]
			}
			word = word&^(mark<<8-1) | word&(mark-1)<<8 // closes the gap that the point leaves
			scale = bits.LeadingZeros64(mark) >> 3
		}
		switch value, missing := wordValue(word), uint(wanted-scale); {
		case len(floats) > 0:
			floats[row] = float64(value) / float64(tens[scale&7])
		case missing < 8 && value*tens[missing] < largest:
			wides[row] = types.Wide{Lo: uint64(value * tens[missing])}
		default:
			return rows[k:]
		}
	}
	return nil
}
