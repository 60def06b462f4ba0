package text

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// Regex is RegexSerDe: each group of a pattern that matches the whole line is a column.
type Regex struct {
	Schema
	pattern *regexp.Regexp
}

// NewRegex reads RegexSerDe's properties.
func NewRegex(schema Schema) (*Regex, error) {
	source, ok := schema.Property("input.regex")
	if !ok {
		return nil, errors.New("RegexSerDe needs its pattern: add `WITH SERDEPROPERTIES ('input.regex' = '…')`.")
	}
	for _, column := range schema.Columns {
		if !column.Type.IsPrimitive() {
			return nil, fmt.Errorf("RegexSerDe reads only primitive types, and column `%s` is %s.", column.Name, column.Type)
		}
	}
	flags := "(?s)"
	if strings.EqualFold(schema.property("input.regex.case.insensitive", ""), "true") {
		flags = "(?si)"
	}
	pattern, err := regexp.Compile(flags + `\A(?:` + source + `)\z`)
	if err != nil {
		return nil, fmt.Errorf("`input.regex` is not a pattern that hivelab can run: %w.", err)
	}
	return &Regex{schema, pattern}, nil
}

// Decode implements SerDe.
func (r *Regex) Decode(data []byte, columns []int) ([]*vector.Vector, error) {
	if groups := r.pattern.NumSubexp(); groups != len(r.Columns) {
		return nil, unreadable(fmt.Errorf("`input.regex` has %d groups, and the table has %d columns.", groups, len(r.Columns)))
	}
	vectors := r.newVectors(columns)
	for _, line := range Lines(data) {
		match := r.pattern.FindSubmatchIndex(line.Text)
		for i, column := range columns {
			switch t := vectors[i].Type; {
			case match != nil && match[2*column] >= 0:
				vectors[i].Append(javaValueOf(types.View(line.Text[match[2*column]:match[2*column+1]]), t, r.Rules))
			case match != nil && t == types.Boolean:
				vectors[i].Append(types.BoolValue(false))
			default:
				vectors[i].AppendNull()
			}
		}
	}
	return vectors, nil
}

// javaValueOf reads text as Java's valueOf methods do, giving NULL where they would fail.
func javaValueOf(text string, t types.Type, rules *types.Rules) types.Value {
	switch {
	case t == types.Boolean:
		return types.BoolValue(strings.EqualFold(text, "true"))
	case t == types.Binary:
		return types.TextValue(t, text)
	case t.IsInteger() && strings.Contains(text, "."):
		return types.Null(t)
	}
	return types.ParseField(text, t, rules)
}

// Fields implements SerDe.
func (r *Regex) Fields(line []byte) []Field {
	match := r.pattern.FindSubmatchIndex(line)
	fields := make([]Field, len(r.Columns))
	for i := range fields {
		switch at := 2 * (i + 1); {
		case at >= len(match):
			fields[i].Absent = "`input.regex` does not match the whole line."
		case match[at] < 0:
			fields[i].Absent = fmt.Sprintf("Group %d of `input.regex` takes no part in the match.", i+1)
		default:
			fields[i] = Field{Start: match[at], End: match[at+1]}
		}
	}
	return fields
}
