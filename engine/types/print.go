package types

import (
	"encoding/binary"
	"strconv"
	"unicode/utf8"

	"hivelab/parser/stack"
)

// String prints v for a message. Results and files use Format, since versions differ a little.
//
//go:noinline
func (v Value) String() string { return v.Format(&Hive3) }

// Format prints v as Hive shows it in a result.
//
//go:noinline
//go:noinline
func (v Value) Format(rules *Rules) string { return string(v.AppendText(nil, rules)) }

// AppendText appends what Format returns.
func (v Value) AppendText(dst []byte, rules *Rules) []byte {
	if v.IsNull() {
		return append(dst, "NULL"...)
	}
	switch v.Type.Kind {
	case KindBoolean:
		return strconv.AppendBool(dst, v.Bool())
	case KindDecimal:
		return AppendDecimal(dst, v.Wide(), v.Type.Scale())
	case KindFloat:
		return AppendFloat(dst, v.Float(), rules)
	case KindDouble:
		return AppendDouble(dst, v.Float(), rules)
	case KindString, KindVarchar, KindBinary:
		return append(dst, v.text...)
	case KindChar:
		return AppendChar(dst, v.text, v.Type.Length())
	case KindDate:
		return AppendDate(dst, rules.printedDay(v.Int()))
	case KindTimestamp:
		day := DayOf(v.Wide())
		return AppendTimestamp(dst, Wide{v.Wide().Hi + (rules.printedDay(day)-day)*SecondsPerDay, v.Wide().Lo})
	case KindYearMonth:
		return appendYearMonth(dst, v.Int())
	case KindDayTime:
		return appendDayTime(dst, v.Wide())
	case KindArray, KindMap, KindStruct:
		return v.appendJSON(dst, rules)
	}
	return AppendInt(dst, v.Int())
}

// AppendInt prints an integer. It may overwrite up to eight bytes of dst's spare capacity.
func AppendInt(dst []byte, n int64) []byte {
	if uint64(n) >= 1e8 || cap(dst)-len(dst) < 8 {
		return strconv.AppendInt(dst, n, 10)
	}
	word, zeros := DigitsOf(uint64(n)).Whole()
	end := len(dst)
	binary.LittleEndian.PutUint64(dst[end:end+8], word>>(8*zeros&63))
	return dst[:end+8-zeros]
}

// AppendPadded prints n, which must not be negative, with zeros before it up to width digits.
func AppendPadded(dst []byte, n int64, width int) []byte {
	if width == 2 && n < 100 {
		return append(dst, byte('0'+n/10), byte('0'+n%10))
	}
	for rest := n / 10; width > 1; width, rest = width-1, rest/10 {
		if rest == 0 {
			dst = append(dst, '0')
		}
	}
	return AppendInt(dst, n)
}

// AppendChar prints a char with its padding.
func AppendChar(dst []byte, s string, length int) []byte {
	dst = append(dst, s...)
	for range length - utf8.RuneCountInString(s) {
		dst = append(dst, ' ')
	}
	return dst
}

// appendJSON prints v as Hive prints the parts of a nested value. It is not quite JSON: the keys of
// a map are quoted only if they are text, and binary is not quoted at all.
func (v Value) appendJSON(dst []byte, rules *Rules) []byte {
	switch t := v.Type; {
	case v.IsNull():
		return append(dst, "null"...)
	case t.IsText() || t.IsTime():
		return AppendQuoted(dst, v.Format(rules))
	case t.Kind == KindDecimal:
		return appendTrimmedDecimal(dst, v.Wide(), t.Scale())
	case t.IsPrimitive():
		return v.AppendText(dst, rules)
	}
	brackets := "{}"
	if v.Type.Kind == KindArray {
		brackets = "[]"
	}
	dst = append(dst, brackets[0])
	for i, item := range v.Items() {
		if v.Type.Kind == KindMap && i%2 == 1 {
			dst = append(dst, ':')
		} else if i > 0 {
			dst = append(dst, ',')
		}
		if v.Type.Kind == KindStruct {
			dst = append(AppendQuoted(dst, v.Type.Fields()[i].Name), ':')
		}
		dst = item.appendJSON(dst, rules)
	}
	return append(dst, brackets[1])
}

// AppendQuoted prints s as a JSON string.
func AppendQuoted(dst []byte, s string) []byte {
	const shortEscapes, hexDigits = "btn\x00fr", "0123456789abcdef"
	dst = append(dst, '"')
	for at, c := range []byte(s) {
		stack.PollAt(at)
		switch {
		case c == '"' || c == '\\':
			dst = append(dst, '\\', c)
		case c >= ' ':
			dst = append(dst, c)
		case c >= '\b' && c <= '\r' && c != '\v':
			dst = append(dst, '\\', shortEscapes[c-'\b'])
		default:
			dst = append(dst, '\\', 'u', '0', '0', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	return append(dst, '"')
}
