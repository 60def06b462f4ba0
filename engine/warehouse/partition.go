package warehouse

import (
	"strconv"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/types"
)

// escaped holds the printable characters that Hive writes as %XX in a directory's name.
const escaped = `"#%'*/:=?\{[]^`

// NeedsEscape reports whether Hive writes this byte as %XX in a directory's name.
func NeedsEscape(c byte) bool { return c < ' ' || c == 0x7f || strings.IndexByte(escaped, c) >= 0 }

// Escape turns a partition value, or a column's name, into its part of a directory's name.
func Escape(value string) string { return string(appendEscaped(nil, value)) }

func appendEscaped(dst []byte, value string) []byte {
	const digits = "0123456789ABCDEF"
	for i := range len(value) {
		if c := value[i]; NeedsEscape(c) {
			dst = append(dst, '%', digits[c>>4], digits[c&15])
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

// Unescape reverses Escape. A % without two hex digits stays, and each %XX is one character, as in Hive.
func Unescape(name string) string {
	if !strings.Contains(name, "%") {
		return name
	}
	var value strings.Builder
	for i := 0; i < len(name); i++ {
		if name[i] == '%' && i+2 < len(name) {
			if code, err := strconv.ParseUint(name[i+1:i+3], 16, 8); err == nil {
				value.WriteRune(rune(code))
				i += 2
				continue
			}
		}
		value.WriteByte(name[i])
	}
	return value.String()
}

// PartitionName joins the first len(values) partition columns with their values: "year=2024/city=S%2FA".
func PartitionName(columns []catalog.Column, values []string) string {
	name := make([]byte, 0, 64)
	for i, value := range values {
		if i > 0 {
			name = append(name, '/')
		}
		name = appendEscaped(append(appendEscaped(name, columns[i].Name), '='), value)
	}
	return string(name)
}

// SplitDirectoryName reads "city=S%2FA" as a column, in the case written, and an unescaped value.
func SplitDirectoryName(name string) (column, value string, ok bool) {
	column, value, _ = strings.Cut(name, "=")
	return Unescape(column), Unescape(value), column != "" && value != "" && !strings.Contains(value, "=")
}

// PartitionText is the text that a dynamic insert files a value under. NULL and "" get the default partition.
func PartitionText(value types.Value, settings catalog.Settings) string {
	if value.IsNull() {
		return settings.DefaultPartition()
	}
	text := value.Format(&settings.Profile().Rules)
	if value.Type.Kind == types.KindDecimal && strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "" {
		return settings.DefaultPartition()
	}
	return text
}

// PartitionValue is what a query sees for a partition's text. The default partition of a column that is not
// text reads as NULL, like any other text that does not convert.
func PartitionValue(text string, column types.Type, profile *catalog.Profile) types.Value {
	if column.IsInteger() { // unlike CAST, this takes no fraction, and wraps an int that the column cannot hold
		bits := 32
		if column == types.BigInt {
			bits = 64
		}
		if n, err := strconv.ParseInt(text, 10, bits); err == nil {
			return types.IntValue(column, types.Wrap(n, column.Kind))
		}
		return types.Null(column)
	}
	return types.Cast(types.StringValue(text), column, &profile.Rules)
}
