//go:build !firstmodule

package avro

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/twmb/avro"

	"hivelab/engine/budget"
	"hivelab/engine/serde/blockfile"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/parser/diag"
)

// node is a schema with its references followed, and the type that Hive gives it.
type node struct {
	*avro.SchemaNode
	// hive is Void for what Hive has no type for, or hivelab has not: a real union, or a record that holds itself.
	hive types.Type
	// parts are a record's fields, a union's branches, or the items of an array or map.
	parts []*node
	// space and name are those of a record, an enum or a fixed type.
	space, name string
}

const maxDepth = 100

type linker map[string]*node

func (named linker) link(schema *avro.SchemaNode, namespace string, depth int) *node {
	if known := cmp.Or(named[namespace+"."+schema.Type], named[schema.Type]); known != nil && !isBuiltIn(schema.Type) {
		return known
	}
	n := &node{SchemaNode: schema}
	if schema.Type == "record" || schema.Type == "error" || schema.Type == "enum" || schema.Type == "fixed" {
		full := schema.Name
		if !strings.Contains(full, ".") {
			full = schema.Namespace + "." + full
		}
		namespace = full[:strings.LastIndexByte(full, '.')]
		n.space, n.name = namespace, full[len(namespace)+1:]
		named[full], named[strings.TrimPrefix(full, ".")] = n, n
	}
	var parts []*avro.SchemaNode
	switch schema.Type {
	case "record", "error":
		for i := range schema.Fields {
			parts = append(parts, &schema.Fields[i].Type)
		}
	case "union":
		for i := range schema.Branches {
			parts = append(parts, &schema.Branches[i])
		}
	case "array":
		parts = append(parts, schema.Items)
	case "map":
		parts = append(parts, schema.Values)
	}
	for _, part := range parts {
		n.parts = append(n.parts, named.link(part, namespace, depth+1))
	}
	if depth < maxDepth {
		n.hive = n.hiveType(depth == 0)
	}
	if depth > 0 && (n.hive.PartCount() > budget.MaxTypeParts || n.hive.Depth() > maxDepth) { // named types multiply
		n.hive = types.Void
	}
	return n
}

func (named linker) checkNames() error {
	var names []string
	for _, n := range named {
		names = append(append(names, n.name), n.Symbols...)
		for _, field := range n.Fields {
			names = append(names, field.Name)
		}
	}
	names = slices.DeleteFunc(names, isName)
	if len(names) > 0 {
		return fmt.Errorf("`%s` is not a name, which is a letter or `_` and then also digits", slices.Min(names))
	}
	return nil
}

func isName(text string) bool {
	for i, c := range text {
		if c != '_' && !unicode.IsLetter(c) && (i == 0 || !unicode.IsDigit(c)) {
			return false
		}
	}
	return text != ""
}

func isBuiltIn(name string) bool {
	return slices.Contains(strings.Fields("null boolean int long float double bytes string record error enum array map union fixed"), name)
}

var plainTypes = map[string]types.Type{
	"boolean": types.Boolean, "int": types.Int, "long": types.BigInt, "float": types.Float, "double": types.Double,
	"bytes": types.Binary, "fixed": types.Binary, "string": types.String, "enum": types.String,
}

func (n *node) hiveType(isRow bool) types.Type {
	if !isRow && slices.ContainsFunc(n.parts, func(part *node) bool { return part.hive == types.Void && part.Type != "null" }) {
		return types.Void
	}
	var t types.Type
	switch n.Type + " " + n.LogicalType {
	case "bytes decimal":
		t, _ = types.Named("decimal", n.Precision, n.Scale)
		return t
	case "string char", "string varchar":
		length, _ := n.Props["maxLength"].(int64)
		t, _ = types.Named(n.LogicalType, int(length))
	case "int date":
		t = types.Date
	case "long timestamp-millis":
		t = types.Timestamp
	}
	switch {
	case t != types.Void:
		return t
	case n.Type == "union" && n.present() != n:
		return n.present().hive
	case n.Type == "array" && n.parts[0].hive != types.Void:
		return types.Array(n.parts[0].hive)
	case n.Type == "map" && n.parts[0].hive != types.Void:
		return types.Map(types.String, n.parts[0].hive)
	case n.isRecord():
		fields := make([]types.Field, len(n.parts))
		for i, part := range n.parts {
			fields[i] = types.Field{Name: strings.ToLower(n.Fields[i].Name), Type: part.hive}
		}
		return types.Struct(fields...)
	}
	return plainTypes[n.Type]
}

// whyNoType names what keeps a node from having a type. outer has the nodes that it lies within.
func (n *node) whyNoType(outer map[*node]bool) string {
	n = n.present()
	switch {
	case outer[n]:
		return "a record that holds itself"
	case n.Type == "union":
		return "a union of several types, Hive's `UNIONTYPE`"
	case n.Type == "null":
		return "only null"
	case n.LogicalType == "decimal":
		return "a decimal of over 38 digits"
	}
	outer[n] = true
	for _, part := range n.parts {
		if part.hive == types.Void {
			return part.whyNoType(outer)
		}
	}
	return "more nesting than the limits allow"
}

// meanings are the logical types that Hive reads as the numbers that store them.
var meanings = map[string]columnar.Logical{
	"int time-millis":             {Kind: columnar.TimesOfDay, Unit: time.Millisecond},
	"long time-micros":            {Kind: columnar.TimesOfDay, Unit: time.Microsecond},
	"long timestamp-micros":       {Kind: columnar.OddTimestamps, Unit: time.Microsecond},
	"long timestamp-nanos":        {Kind: columnar.OddTimestamps, Unit: time.Nanosecond},
	"long local-timestamp-millis": {Kind: columnar.OddTimestamps, Unit: time.Millisecond},
	"long local-timestamp-micros": {Kind: columnar.OddTimestamps, Unit: time.Microsecond},
	"long local-timestamp-nanos":  {Kind: columnar.OddTimestamps, Unit: time.Nanosecond},
}

// logicalFields tells what each field of a record means beyond its type.
func (n *node) logicalFields() (logical []columnar.Logical) {
	for _, part := range n.parts {
		field := part.present()
		meaning := meanings[field.Type+" "+field.LogicalType]
		if field.Type == "fixed" && field.LogicalType == "decimal" && field.Precision <= types.MaxPrecision {
			meaning.Kind = columnar.FixedDecimals
			meaning.Decimal, _ = types.Named("decimal", field.Precision, field.Scale)
		}
		logical = append(logical, meaning)
	}
	return logical
}

func (n *node) fullName() string { return strings.TrimPrefix(n.space+"."+n.name, ".") }

// answersTo reports whether an enum or a fixed type has a written one's name, or an alias for it. Hive never asks that of a record.
func (n *node) answersTo(written *node, namespaces bool) bool {
	sameSpace := n.space == written.space
	return n.name == written.name && (sameSpace || !namespaces) || slices.ContainsFunc(n.Aliases, func(alias string) bool {
		return sameSpace && alias == written.name || strings.Contains(alias, ".") && strings.TrimPrefix(alias, ".") == written.fullName()
	})
}

func (n *node) isRecord() bool { return n.Type == "record" || n.Type == "error" }

// present returns the one branch of a union that is not null, and otherwise the node itself.
func (n *node) present() *node {
	if n.Type != "union" {
		return n
	}
	others := slices.DeleteFunc(slices.Clone(n.parts), func(part *node) bool { return part.Type == "null" })
	if len(others) != 1 {
		return n
	}
	return others[0]
}

// lastParsed spares each block, and each file of a table, the parsing of the same schema.
var lastParsed [2]struct {
	sync.Mutex
	text string
	row  *node
}

// parse reads the schema of a table's rows, or of a file's. Java checks no namespace, and none of a file's names.
func parse(text string, ofFile bool) (*node, error) {
	last := &lastParsed[0]
	if ofFile {
		last = &lastParsed[1]
	}
	last.Lock()
	defer last.Unlock()
	if last.row != nil && last.text == text {
		return last.row, nil
	}
	schema, err := parseLeniently(text, ofFile)
	if err != nil {
		return nil, err
	}
	named := linker{}
	row := named.link(schema.Root(), "", 0).present()
	if err := named.checkNames(); err != nil && !ofFile {
		return nil, err
	}
	if !row.isRecord() || row.hive == types.Void {
		return nil, errors.New("its top is not a record, so it has no columns")
	}
	last.text, last.row = text, row
	return row, nil
}

// schemaOf is a table's own schema, or the one that Hive makes of its columns, in which every value may be NULL.
func schemaOf(table blockfile.Table) (string, error) {
	if table.Schema != "" {
		return withoutComments(table.Schema), nil
	}
	records := 0
	var failure error
	var describe func(t types.Type) any
	describe = func(t types.Type) any {
		nullable := func(t types.Type) any { return []any{"null", describe(t)} }
		switch t.Kind {
		case types.KindStruct:
			name, fields := fmt.Sprint("record_", records), []any{}
			records++
			for _, field := range t.Fields() {
				fields = append(fields, map[string]any{"name": field.Name, "type": nullable(field.Type), "default": nil})
			}
			return map[string]any{"type": "record", "name": name, "fields": fields}
		case types.KindArray:
			return map[string]any{"type": "array", "items": nullable(t.Elem())}
		case types.KindMap:
			if !t.Key().IsText() {
				failure = fmt.Errorf("the keys of a map must be strings, and not `%s`", t.Key())
			}
			return map[string]any{"type": "map", "values": nullable(t.Elem())}
		case types.KindDecimal:
			return map[string]any{"type": "bytes", "logicalType": "decimal", "precision": t.Precision(), "scale": t.Scale()}
		case types.KindChar, types.KindVarchar:
			return map[string]any{"type": "string", "logicalType": t.Kind.String(), "maxLength": t.Length()}
		case types.KindDate:
			return map[string]any{"type": "int", "logicalType": "date"}
		case types.KindTimestamp:
			return map[string]any{"type": "long", "logicalType": "timestamp-millis"}
		}
		renamed := map[types.Type]string{types.TinyInt: "int", types.SmallInt: "int", types.BigInt: "long", types.Binary: "bytes"}
		return cmp.Or(renamed[t], t.String())
	}
	text, err := json.Marshal(describe(types.Struct(table.Columns...)))
	return string(text), cmp.Or(failure, err)
}

func rowOf(table blockfile.Table) (*node, error) {
	text, err := schemaOf(table)
	if err != nil {
		return nil, err
	}
	return parse(text, false)
}

func columnsOf(_ context.Context, table blockfile.Table) (columns []blockfile.Column, err error) {
	row, err := rowOf(table)
	if err != nil {
		return nil, err
	}
	for i, field := range row.hive.Fields() {
		if field.Type == types.Void {
			return nil, diag.Errorf(compress.KindUnsupported, diag.Span{}, "hivelab has no type for the Avro field `%s`, which holds %s.",
				field.Name, row.parts[i].whyNoType(map[*node]bool{})).
				WithHint("Leave the field out of the table's schema. Files that have it are still read.")
		}
		columns = append(columns, blockfile.Column{Field: field, Comment: row.Fields[i].Doc})
	}
	return columns, nil
}
