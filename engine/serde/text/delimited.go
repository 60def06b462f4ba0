package text

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// Delimited is LazySimpleSerDe, which ROW FORMAT DELIMITED stands for.
type Delimited struct {
	Schema
	// separators has one byte for each level of nesting, starting with the fields of a row.
	separators    []byte
	null          string
	escape        int
	escapeBreaks  bool
	lastTakesRest bool
	timestamps    timestampFormats
}

// NewDelimited reads LazySimpleSerDe's properties.
func NewDelimited(schema Schema) (*Delimited, error) {
	flag := func(name string) bool { return strings.EqualFold(schema.property(name, ""), "true") }
	d := &Delimited{
		Schema:        schema,
		null:          schema.property("serialization.null.format", `\N`),
		escape:        noEscape,
		escapeBreaks:  flag("serialization.escape.crlf"),
		lastTakesRest: flag("serialization.last.column.takes.rest"),
	}
	if escape, ok := schema.Property("escape.delim"); ok {
		d.escape = int(ByteOf(escape, '\\'))
	}
	d.separators = append([]byte{
		ByteOf(schema.property("field.delim", schema.property("serialization.format", "")), 1),
		// Hive 2 misspells this name.
		ByteOf(schema.property("collection.delim", schema.property("colelction.delim", "")), 2),
		ByteOf(schema.property("mapkey.delim", ""), 3),
	}, 4, 5, 6, 7, 8)
	additional := flag("hive.serialization.extend.additional.nesting.levels")
	if additional || flag("hive.serialization.extend.nesting.levels") {
		d.separators = append(d.separators, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 29)
	}
	if additional {
		d.separators = append(d.separators, 30, 31)
		for c := 0x80; c <= 0xff; c++ {
			d.separators = append(d.separators, byte(c))
		}
	}
	for _, column := range schema.Columns {
		if 1+levels(column.Type) > len(d.separators) {
			return nil, fmt.Errorf("Column `%s` is nested too deeply for a text table, which has %d delimiters. "+
				"The property `hive.serialization.extend.additional.nesting.levels` gives it more.", column.Name, len(d.separators))
		}
	}
	var err error
	d.timestamps, err = timestampFormatsOf(schema)
	return d, err
}

// ByteOf reads a delimiter as Hive does: a number such as "9" is a byte's value, and of any other
// text only the first character counts, cut to one byte.
func ByteOf(text string, fallback byte) byte {
	if n, err := strconv.ParseInt(text, 10, 8); err == nil {
		return byte(n)
	}
	if first, size := utf8.DecodeRuneInString(text); size > 0 {
		return byte(first)
	}
	return fallback
}

// levels counts the separators that a value of type t needs.
func levels(t types.Type) (n int) {
	switch t.Kind {
	case types.KindArray:
		return 1 + levels(t.Elem())
	case types.KindMap:
		return 2 + levels(t.Elem())
	case types.KindStruct:
		for _, field := range t.Fields() {
			n = max(n, 1+levels(field.Type))
		}
	}
	return n
}

// Delimiter returns the byte between fields.
func (d *Delimited) Delimiter() byte { return d.separators[0] }

// Index finds the fields of a block.
func (d *Delimited) Index(data []byte) *Index {
	if d.escape != noEscape && bytes.Contains(data, []byte{byte(d.escape), d.Delimiter()}) {
		return newIndex(data, d.Delimiter(), d.escape)
	}
	return newIndex(data, d.Delimiter(), noEscape)
}

// cursor has the start of the next field in each line, and the text of the one before.
type cursor struct {
	starts []uint32
	fields *vector.Vector
}

var cursors = sync.Pool{New: func() any { return &cursor{fields: vector.New(types.String)} }}

// Decode implements SerDe.
func (d *Delimited) Decode(_ context.Context, data []byte, columns []int) ([]*vector.Vector, error) {
	x := d.Index(data)
	defer x.Release()
	return d.DecodeInto(nil, x, data, columns), nil
}

// DecodeInto is Decode that fills the vectors of an earlier call again, if it is given them.
func (d *Delimited) DecodeInto(vectors []*vector.Vector, x *Index, data []byte, columns []int) []*vector.Vector {
	c, next := cursors.Get().(*cursor), len(d.Columns)
	defer cursors.Put(c)
	defer c.fields.Borrow(nil)
	escapes := d.escape != noEscape && bytes.IndexByte(data, byte(d.escape)) >= 0
	if vectors == nil {
		vectors = d.newVectors(columns)
	}
	for i, out := range vectors {
		if columns[i] < next {
			starts := slices.Grow(c.starts[:0], len(x.lines))[:len(x.lines)]
			for row, line := range x.lines {
				starts[row] = line.Start
			}
			c.starts, next = starts, 0
		}
		if columns[i] > next {
			x.skip(c.starts, columns[i]-next)
		}
		next = columns[i] + 1
		if out.Type == types.String && !escapes {
			d.cut(out, x, data, c.starts, columns[i])
			continue
		}
		d.cut(c.fields, x, data, c.starts, columns[i])
		d.parseColumn(out, c.fields, escapes)
	}
	return vectors
}

// cut fills out with one column's text, which is NULL if missing or spelt as NULL, and moves starts to the next.
func (d *Delimited) cut(out *vector.Vector, x *Index, data []byte, starts []uint32, column int) {
	out.Resize(len(starts))
	out.Borrow(data)
	takesRest := d.lastTakesRest && column == len(d.Columns)-1
	for row := x.cut(out.Spans, data, starts, 0, d.null, takesRest); row < len(starts); {
		if span := &out.Spans[row]; span.Start > span.End {
			*span, out.NullFlags()[row] = vector.Span{}, true
		} else if string(data[span.Start:span.End]) == d.null {
			out.NullFlags()[row] = true
		}
		row = x.cut(out.Spans, data, starts, row+1, d.null, takesRest)
	}
}

func (d *Delimited) parseColumn(out, fields *vector.Vector, escapes bool) {
	rows := vector.All(fields.Len())
	switch t := out.Type; {
	case !t.IsPrimitive(), t == types.Binary, t.IsText() && escapes,
		t == types.Timestamp && !d.timestamps.none():
		out.Resize(len(rows))
		for _, row := range rows {
			if fields.IsNull(row) {
				out.SetNull(row)
			} else {
				out.Set(row, d.parse(fields.Text(row), t, 1))
			}
		}
	default:
		out.Resize(len(rows))
		out.ParseFields(fields, rows, d.Rules)
	}
}

// parse reads one value, whose own parts are split by the separator of this level.
func (d *Delimited) parse(field string, t types.Type, level int) types.Value {
	switch {
	case field == d.null:
		return types.Null(t)
	case !t.IsPrimitive():
		return types.NestedValue(t, d.parseItems(field, t, level))
	case t.IsText():
		field = d.unescape(field)
	case t == types.Binary:
		return types.TextValue(t, decodeBinary(field))
	case t == types.Timestamp && len(field) < shortestTimestamp:
		return types.Null(t)
	case t == types.Timestamp:
		return d.timestamps.parse(field, d.Rules)
	}
	return types.ParseField(field, t, d.Rules)
}

func (d *Delimited) parseItems(rest string, t types.Type, level int) (items []types.Value) {
	var part string
	separator, more := d.separators[level], rest != "" || t.Kind == types.KindStruct
	switch t.Kind {
	case types.KindStruct:
		items = make([]types.Value, len(t.Fields()))
		for i, field := range t.Fields() {
			items[i] = types.Null(field.Type)
			if more {
				part, rest, more = d.split(rest, separator)
				items[i] = d.parse(part, field.Type, level+1)
			}
		}
	case types.KindArray:
		for more {
			part, rest, more = d.split(rest, separator)
			items = appendItem(items, d.parse(part, t.Elem(), level+1))
		}
	default:
		var entries mapEntries
		for more {
			part, rest, more = d.split(rest, separator)
			key, text, hasValue := d.split(part, d.separators[level+1])
			value := types.Null(t.Elem())
			if hasValue {
				value = d.parse(text, t.Elem(), level+2)
			}
			entries.add(d.parse(key, t.Key(), level+2), value)
		}
		items = entries.items
	}
	return items
}

// split cuts text at the first separator that is not escaped.
func (d *Delimited) split(text string, separator byte) (before, after string, found bool) {
	for i := 0; i < len(text); i++ {
		if text[i] == separator {
			return text[:i], text[i+1:], true
		} else if int(text[i]) == d.escape {
			i++
		}
	}
	return text, "", false
}

func (d *Delimited) unescape(text string) string {
	if d.escape == noEscape || strings.IndexByte(text, byte(d.escape)) < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if int(c) == d.escape && i+1 < len(text) {
			i++
			switch c = text[i]; c {
			case 'n':
				c = '\n'
			case 'r':
				c = '\r'
			}
		}
		plain = append(plain, c)
	}
	return types.View(plain)
}

// decodeBinary takes text as Base64 if it has only that alphabet's characters, else as raw bytes.
func decodeBinary(text string) string {
	digits := make([]byte, 0, len(text))
	padded := false
	for _, c := range []byte(text) {
		switch {
		case c == '=':
			padded = true
		case c == ' ' || c == '\t':
		case c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '/' && c <= '9' || c == '+' || c == '-' || c == '_':
			if i := strings.IndexByte("-_", c); i >= 0 {
				c = "+/"[i]
			}
			if !padded {
				digits = append(digits, c)
			}
		default:
			return text
		}
	}
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	if decoded, _ := base64.RawStdEncoding.AppendDecode(nil, digits); len(decoded) > 0 {
		return types.View(decoded)
	}
	return text
}

// Fields implements SerDe.
func (d *Delimited) Fields(_ context.Context, line []byte) []Field {
	fields := make([]Field, len(d.Columns))
	rest, more, found := types.View(line), true, 0
	for i := range fields {
		if !more {
			fields[i].Absent = tooFewFields(found, i, d.separators[:1])
			continue
		}
		start, text := len(line)-len(rest), rest
		if !d.lastTakesRest || i < len(fields)-1 {
			text, rest, more = d.split(rest, d.Delimiter())
		}
		fields[i], found = Field{Start: start, End: start + len(text), Null: text == d.null}, i+1
	}
	return fields
}

func tooFewFields(found, column int, delimiter []byte) string {
	if found == 1 {
		return fmt.Sprintf("The table's delimiter (`%s`) is not in the line, so all of it is field 1. This column is field %d.",
			Visible(delimiter), column+1)
	}
	return fmt.Sprintf("The line has only %d fields, and this column is field %d.", found, column+1)
}

// mapEntries builds a map in which the first of equal keys wins and NULL keys are dropped.
type mapEntries struct {
	items []types.Value
	seen  map[string]int // kept once a search would be slow
}

// add returns the place in items of the key's value, or -1 for a NULL key.
func (m *mapEntries) add(key, value types.Value) int {
	const searched = 32
	if key.IsNull() {
		return -1
	}
	for i := 0; i < min(len(m.items), searched); i += 2 {
		if types.Compare(m.items[i], key) == 0 {
			return i + 1
		}
	}
	if len(m.items) >= searched {
		if at, ok := m.seen[key.String()]; ok {
			return at
		} else if m.seen == nil {
			m.seen = map[string]int{}
		}
		m.seen[key.String()] = len(m.items) + 1
	}
	m.items = appendItem(appendItem(m.items, key), value)
	return len(m.items) - 1
}
