//go:build !firstmodule

package avro

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/twmb/avro"
)

// Java, as Hive calls it, takes schemas that the specification does not: with comments, and with defaults of the wrong type.

var stringOrComment = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|/\*.*?\*/|//[^\n]*`)

func withoutComments(text string) string {
	if !strings.Contains(text, "/") {
		return text
	}
	return stringOrComment.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return " "
	})
}

// parseLeniently leaves out the defaults that do not fit their fields, and all those of a file's schema, which are never used.
func parseLeniently(text string, ofFile bool) (*avro.Schema, error) {
	if nesting(text) > 4*(maxDepth+1) { // the library would overflow a browser's stack
		return nil, fmt.Errorf("it is nested more than %d levels deep", maxDepth)
	}
	schema, err := parseJSON([]byte(text))
	if err == nil || !json.Valid([]byte(text)) {
		return schema, err
	}
	var tree any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&tree) // it is valid
	dropDefaults(tree, ofFile, 0)
	return parseTree(tree)
}

// nesting is the most brackets that are open at once.
func nesting(text string) (most int) {
	depth := 0
	for _, c := range []byte(stringOrComment.ReplaceAllString(text, "")) {
		switch c {
		case '{', '[':
			depth++
			most = max(most, depth)
		case '}', ']':
			depth--
		}
	}
	return most
}

func parseJSON(text []byte) (*avro.Schema, error) {
	return avro.Parse(string(text), avro.WithLaxNames(func(string) error { return nil }))
}

func parseTree(tree any) (*avro.Schema, error) {
	text, _ := json.Marshal(tree) // it was read from JSON
	return parseJSON(text)
}

func dropDefaults(tree any, all bool, depth int) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			dropDefaults(item, all, depth+1)
		}
	case map[string]any:
		for _, item := range tree {
			dropDefaults(item, all, depth+1)
		}
		if _, has := tree["default"]; has && (all || depth > maxDepth || !defaultFits(tree)) {
			delete(tree, "default")
		}
	}
}

// defaultFits tries a field in a record of its own. One that fails there even with no default names a type from elsewhere.
func defaultFits(field map[string]any) bool {
	parses := func(field map[string]any) bool {
		_, err := parseTree(map[string]any{"type": "record", "name": "_trial", "fields": []any{field}})
		return err == nil
	}
	bare := maps.Clone(field)
	delete(bare, "default")
	return parses(field) || !parses(bare)
}
