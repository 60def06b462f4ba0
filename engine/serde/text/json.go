package text

import (
	"encoding/base64"
	"fmt"
	"math"
	"strings"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// JSON is JsonSerDe: one object a line, matched to the columns by name. A line that it cannot read
// fails the query.
type JSON struct {
	Schema
	jsonReader
	timestamps timestampFormats
	// coerces is true for the SerDe of Hive 4, which forces a scalar into any type.
	coerces                                    bool
	base64, stringifies, ignoresExtra, blankOK bool
}

// NewJSON reads JsonSerDe's properties.
func NewJSON(schema Schema) (j *JSON, err error) {
	schema, reader := newJSONReader(schema, false)
	j = &JSON{Schema: schema, jsonReader: reader, coerces: schema.Rules.CoercingJSON, ignoresExtra: true}
	if j.coerces {
		is := func(name, value, fallback string) bool {
			return strings.EqualFold(schema.property(name, fallback), value)
		}
		j.base64 = is("json.binary.format", "base64", "base64")
		j.stringifies = is("json.stringify.complex.fields", "true", "true")
		j.ignoresExtra = is("text.ignore.extra.fields", "true", "true")
		j.blankOK = is("text.null.empty.line", "true", "false")
	}
	j.timestamps, err = timestampFormatsOf(schema)
	return j, err
}

// NewEncoder returns an encoder of one object a line.
func (j *JSON) NewEncoder() Encoder {
	return &lineEncoder{appendRow: func(line []byte, columns []*vector.Vector, row int32) []byte {
		line = append(line, '{')
		for i, column := range columns {
			if i > 0 {
				line = append(line, ',')
			}
			line = j.appendValue(append(j.appendString(line, j.Columns[i].Name), ':'), column.Value(row))
		}
		return append(line, '}')
	}}
}

func (j *JSON) appendValue(out []byte, value types.Value) []byte {
	switch t := value.Type; {
	case value.IsNull():
		return append(out, "null"...)
	case t.Class() == types.Floats && j.coerces && (math.IsNaN(value.Float()) || math.IsInf(value.Float(), 0)):
	case t.IsNumeric() || t == types.Boolean:
		return append(out, j.text(value)...)
	case !t.IsPrimitive():
		return j.appendItems(out, value)
	}
	return j.appendString(out, j.text(value))
}

func (j *JSON) text(value types.Value) string {
	switch t := value.Type; {
	case t == types.Binary && j.base64:
		return base64.StdEncoding.EncodeToString([]byte(value.Text()))
	case t.Class() == types.Bytes:
		return string(appendPadding([]byte(value.Text()), value))
	case t.Kind == types.KindDecimal && t.Scale() > 0 && !value.IsNull():
		return strings.TrimSuffix(strings.TrimRight(value.Format(j.Rules), "0"), ".")
	}
	return value.Format(j.Rules)
}

func (j *JSON) appendItems(out []byte, value types.Value) []byte {
	t, items, brackets := value.Type, value.Items(), "{}"
	if t.Kind == types.KindArray {
		brackets = "[]"
	}
	out = append(out, brackets[0])
	for i := 0; i < len(items); i++ {
		if i > 0 {
			out = append(out, ',')
		}
		switch t.Kind {
		case types.KindStruct:
			out = append(j.appendString(out, t.Fields()[i].Name), ':')
		case types.KindMap:
			out, i = append(j.appendString(out, j.text(items[i])), ':'), i+1
		}
		out = j.appendValue(out, items[i])
	}
	return append(out, brackets[1])
}

func (j *JSON) appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for at, c := range []byte(strings.ToValidUTF8(text, "\ufffd")) {
		stack.PollAt(at)
		switch i := strings.IndexByte("\"\\\b\f\n\r\t", c); {
		case i >= 0:
			out = append(out, '\\', `"\bfnrt`[i])
		case c < ' ' && j.coerces:
			out = fmt.Appendf(out, `\u%04X`, c)
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
