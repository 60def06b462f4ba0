package types

import (
	"encoding/base64"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"hivelab/parser/stack"
)

// ParseField reads one field of a text file as the primitive type t, as the text SerDe does. Text
// that is not of that type gives NULL. The value shares memory with text.
func ParseField(text string, t Type, rules *Rules) Value {
	v := Value{Type: t}
	switch t.Kind {
	case KindBoolean:
		if yes := strings.EqualFold(text, "true"); yes || strings.EqualFold(text, "false") {
			return BoolValue(yes)
		}
	case KindTinyInt, KindSmallInt, KindInt, KindBigInt:
		v.bits.Hi, v.valid = ParseInt(text, t.Kind)
	case KindDecimal:
		v.bits, v.valid = ParseDecimal(text, t)
		v.valid = v.valid && (rules.TrimmedDecimalFields || text == trimControls(text))
	case KindFloat, KindDouble:
		if f, ok := ParseFloat(text, t.Kind); ok {
			return FloatValue(t, f)
		}
	case KindString, KindVarchar, KindChar:
		return TextValue(t, Fit(text, t))
	case KindBinary:
		if decoded, only := DecodeBase64(text); only && len(decoded) > 0 {
			text = View(decoded)
		}
		return TextValue(t, text)
	case KindDate:
		v.bits.Hi, v.valid = ParseDate(text, rules)
		v.valid = v.valid && len(text) >= len("2024-1-1")
	case KindTimestamp:
		v.bits, v.valid = ParseTimestamp(text, rules)
	case KindYearMonth:
		v, _ = ParseInterval(text, "year to month")
	case KindDayTime:
		v, _ = ParseInterval(text, "day to second")
	}
	return v.orNull()
}

// orNull clears whatever a failed conversion left in v.
func (v Value) orNull() Value {
	if !v.valid {
		return Null(v.Type)
	}
	return v
}

// Fit returns the start of s that a char or varchar keeps. Other types keep all of it.
func Fit(s string, t Type) string {
	if room := t.Length(); room > 0 && len(s) > room {
		for at := range s {
			if room == 0 {
				s = s[:at]
				break
			}
			room--
		}
	}
	if t.Kind == KindChar {
		return strings.TrimRight(s, " ")
	}
	return s
}

// Wrap cuts n down to an integer kind, as overflow does in Hive.
func Wrap(n int64, kind Kind) int64 {
	shift := SpareBits(kind)
	return n << shift >> shift
}

// SpareBits is the number of an int64's bits that an integer kind does not have.
func SpareBits(kind Kind) uint {
	switch kind {
	case KindTinyInt:
		return 56
	case KindSmallInt:
		return 48
	case KindInt:
		return 32
	}
	return 0
}

// ParseInt reads an integer of some kind. Any fraction is dropped; spaces are not allowed.
func ParseInt(s string, kind Kind) (int64, bool) {
	if n, scale, ok := plainNumber(s); ok && scale == 0 {
		return n, Wrap(n, kind) == n
	}
	negative, digits := cutSign(s)
	whole, fraction, _ := strings.Cut(digits, ".")
	if digits == "" || s == "." || len(s) == 2 && digits == "." || !allDigits(whole) || !allDigits(fraction) {
		return 0, false
	}
	size, err := strconv.ParseUint(whole, 10, 64)
	n := int64(size)
	if negative {
		n = -n
	}
	return n, (err == nil || whole == "") && (n == 0 || n < 0 == negative) && Wrap(n, kind) == n
}

// plainNumber reads [-]digits[.digits] of at most 18 digits, which is what nearly all data holds.
func plainNumber(s string) (n int64, scale int, ok bool) {
	start, point := 0, -1
	if len(s) > 0 && s[0] == '-' {
		start = 1
	}
	if len(s) == start || len(s)-start > 18 {
		return 0, 0, false
	}
	for i := start; i < len(s); i++ {
		if digit := s[i] - '0'; digit <= 9 {
			n = n*10 + int64(digit)
		} else if s[i] == '.' && point < 0 && i > start {
			point, scale = i, len(s)-i-1
		} else {
			return 0, 0, false
		}
	}
	if start == 1 {
		n = -n
	}
	return n, scale, true
}

// ParseFloat reads a float or double as Java does, which allows spaces around it and a final d or f.
func ParseFloat(s string, kind Kind) (float64, bool) {
	// One division of two exact numbers is correctly rounded.
	n, scale, ok := plainNumber(s)
	switch size := max(n, -n); {
	case !ok || n == 0 && s[0] == '-':
	case kind == KindDouble && size < 1<<53:
		return float64(n) / float64(Pow10(scale)), true
	case kind == KindFloat && size < 1<<24 && scale <= 10:
		return float64(float32(n) / float32(Pow10(scale))), true
	}
	s = trimControls(s)
	negative, body := cutSign(s)
	switch {
	case body == "NaN":
		return math.NaN(), true
	case body == "Infinity" && negative:
		return math.Inf(-1), true
	case body == "Infinity":
		return math.Inf(1), true
	case body == "" || !isDigit(body[0]) && body[0] != '.' || strings.Contains(s, "_"):
		return 0, false
	case strings.IndexByte("dDfF", s[len(s)-1]) >= 0:
		s = s[:len(s)-1]
	}
	width := 64
	if kind == KindFloat {
		width = 32
	}
	f, err := strconv.ParseFloat(s, width)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// DecodeBase64 decodes either alphabet up to the first "=", skipping other bytes. only reports
// whether everything skipped was white space.
func DecodeBase64(s string) (decoded []byte, only bool) {
	letters, ended := make([]byte, 0, len(s)), false
	only = true
	for at, c := range []byte(s) {
		stack.PollAt(at)
		switch {
		case c == '=':
			ended = true
		case c == '-' || c == '_':
			c = "+/"[c>>6]
			fallthrough
		case isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' || c == '+' || c == '/':
			if !ended {
				letters = append(letters, c)
			}
		case c != ' ' && c != '\t' && c != '\r' && c != '\n':
			only = false
		}
	}
	if len(letters)%4 == 1 {
		letters = letters[:len(letters)-1]
	}
	decoded = make([]byte, 0, len(letters))
	for piece := range slices.Chunk(letters, stack.PieceBytes) {
		stack.Poll()
		decoded, _ = base64.RawStdEncoding.AppendDecode(decoded, piece) // the letters are all valid
	}
	return decoded, only
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func allDigits(s string) bool {
	for i := range len(s) {
		stack.PollAt(i)
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}

func cutSign(s string) (negative bool, rest string) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[0] == '-', s[1:]
	}
	return false, s
}

// trimControls is Java's trim, which takes spaces and control characters from both ends.
func trimControls(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
		stack.PollAt(len(s))
	}
	for s != "" && s[len(s)-1] <= ' ' {
		stack.PollAt(len(s))
		s = s[:len(s)-1]
	}
	return s
}
