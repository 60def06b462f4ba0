package parser_test

import (
	"fmt"
	"reflect"
	"strings"

	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// dump prints a tree without its spans and empty parts. Expressions are printed as HiveQL with every bracket.
func dump(node any) string { return dumpValue(reflect.ValueOf(node), true) }

// shape is dump with expressions as trees too, so that it does not depend on ast.Format.
func shape(node any) string { return dumpValue(reflect.ValueOf(node), false) }

func dumpValue(value reflect.Value, brief bool) string {
	if text, ok := briefly(value.Interface()); ok && brief {
		return text
	}
	var parts []string
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return dumpValue(value.Elem(), brief)
	case reflect.Slice:
		for i := range value.Len() {
			parts = append(parts, dumpValue(value.Index(i), brief))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		for field, part := range value.Fields() {
			switch {
			case field.Name == "Loc" || part.IsZero() || field.Name == "Text" && !brief:
			case part.Kind() == reflect.Bool:
				parts = append(parts, field.Name)
			default:
				parts = append(parts, field.Name+":"+dumpValue(part, brief))
			}
		}
		return value.Type().Name() + "{" + strings.Join(parts, " ") + "}"
	default:
		return fmt.Sprint(value)
	}
}

func briefly(node any) (string, bool) {
	switch n := node.(type) {
	case ast.Ident:
		return n.Name, true
	case ast.TableName:
		return n.String(), true
	case ast.Text:
		return fmt.Sprintf("%q", n.Value), true
	case ast.Count:
		return fmt.Sprint(n.Value), true
	case *ast.Type:
		return n.String(), true
	case *ast.Binary:
		return "(" + dump(n.Left) + " " + string(n.Op) + " " + dump(n.Right) + ")", true
	case *ast.Unary:
		return "(" + string(n.Op) + " " + dump(n.Operand) + ")", true
	case *ast.Is:
		return "(" + dump(n.Operand) + map[bool]string{false: " is ", true: " is not "}[n.Not] + n.What + ")", true
	case ast.Expr:
		return ast.Format(n), true
	}
	return "", false
}

// spansOf lists every span in a tree.
func spansOf(value reflect.Value) (spans []diag.Span) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !value.IsNil() {
			return spansOf(value.Elem())
		}
	case reflect.Slice:
		for i := range value.Len() {
			spans = append(spans, spansOf(value.Index(i))...)
		}
	case reflect.Struct:
		if span, ok := value.Interface().(diag.Span); ok {
			return []diag.Span{span}
		}
		for _, part := range value.Fields() {
			spans = append(spans, spansOf(part)...)
		}
	}
	return spans
}
