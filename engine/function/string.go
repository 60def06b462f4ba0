package function

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hivelab/engine/types"
	"hivelab/engine/words"
	"hivelab/parser/stack"
)

var stringFunctions = []builtin{
	{
		name: "concat ||", takes: "([primitive part], ...) string", example: "concat('a', 1, '-', 2.5)", bind: bindConcat,
		about: "Joins its arguments. NULL if any is NULL.",
	},
	{
		name: "concat_ws", takes: "(chars separator, any part, ...) string", example: "concat_ws('-', 'a', NULL, array('b', 'c'))",
		about:     "Joins strings and arrays of strings with a separator, leaving out NULL arguments.",
		seesNulls: true, faults: bothNumbered, each: joinWithSeparator,
		bind: func(c *Call) error {
			for i, t := range c.Params {
				switch {
				case t.IsText() || t == types.Void:
					c.Params[i] = types.String
				case t.Kind == types.KindArray && (t.Elem().IsText() || t.Elem() == types.Void):
					c.Params[i] = types.Array(types.String)
				default:
					return c.wrongType(i)
				}
			}
			return nil
		},
	},
	{
		name:    "substr substring mid",
		takes:   "(string text, bigint start, [bigint length]) string | (binary bytes, bigint start, [bigint length]) binary",
		example: "substr('partition', 5, 3)", cuts: true, each: substring,
		about: "Part of a string. The first character is at 1, and a negative start counts from the end. Before Hive 4 it takes no bigint.",
		bind: func(c *Call) error {
			if i := slices.IndexFunc(c.args[1:], func(arg Arg) bool { return arg.Type == types.BigInt }); i >= 0 && c.rules.Library < 4 {
				return c.wrongType(1 + i)
			}
			return nil
		},
	},
	{
		name: "length", takes: "(chars text) int | (binary bytes) int", refusesNull: allVersions, example: "length('naïve')",
		faults: countNumbered,
		about:  "The number of characters in a string, or of bytes in a binary.",
		each: func(r *row) {
			if r.Params[0] == types.Binary {
				r.setCount(len(r.text(0)))
			} else {
				r.setCount(characters(r.text(0)))
			}
		},
	},
	{
		name: "character_length char_length", takes: "(chars text) int | (binary bytes) int", refusesNull: allVersions,
		example: "char_length('naïve')", faults: countNumbered,
		about: "The number of characters.", each: func(r *row) { r.setCount(characters(r.text(0))) },
	},
	{
		name: "octet_length", takes: "(chars text) int | (binary bytes) int", refusesNull: allVersions, example: "octet_length('naïve')",
		faults: countNumbered,
		about:  "The number of bytes in UTF-8.", each: func(r *row) { r.setCount(len(r.text(0))) },
	},
	{
		name: "upper ucase", takes: "(printable text) string", example: "upper('Hive')", about: "The text in capitals.",
		faults: countNumbered,
		bind:   func(c *Call) error { return bindCase(c, 'a', upper) },
	},
	{
		name: "lower lcase", takes: "(printable text) string", example: "lower('Hive')", about: "The text in small letters.",
		faults: countNumbered,
		bind:   func(c *Call) error { return bindCase(c, 'A', lower) },
	},
	{
		name: "initcap", takes: "(chars text) string", refusesNull: allVersions, example: "initcap('new YORK')", faults: bothNumbered,
		about: "Starts each word with a capital and puts the rest in small letters. Only white space parts words.",
		each: func(r *row) {
			starts := true
			r.setText(mapRunes(func(c rune) rune {
				if starts {
					c = unicode.ToTitle(c)
				}
				starts = partsWords(c, r.rules)
				return c
			}, lower(r.text(0))))
		},
	},
	trimmer("trim", "both ends", "trim('  a b  ')", true, true),
	trimmer("ltrim", "the start", "ltrim('  a b  ')", true, false),
	trimmer("rtrim", "the end", "rtrim('  a b  ')", false, true),
	{
		name: "lpad", takes: "(printable text, int length, printable padding) string", example: "lpad(7, 3, '0')", faults: typeNumbered,
		about: "Pads the start of a string up to a length, or cuts the string down to it.", each: func(r *row) { pad(r, true) },
	},
	{
		name: "rpad", takes: "(printable text, int length, printable padding) string", example: "rpad('ab', 5, '.')", faults: typeNumbered,
		about: "Pads the end of a string up to a length, or cuts the string down to it.", each: func(r *row) { pad(r, false) },
	},
	{
		name: "instr", takes: "(printable text, printable part) int", example: "instr('bucket', 'ck')", faults: bothNumbered,
		about: "Where a part first occurs, counting from 1. It is 0 if the part is absent.",
		each:  func(r *row) { r.setCount(position(r.text(0), r.text(1), 1)) },
	},
	{
		name: "locate position", takes: "(printable part, printable text, [primitive start]) int", example: "locate('a', 'banana', 3)",
		about: "Like `instr` with the arguments the other way round, and a place at which to start looking.", faults: bothNumbered,
		seesNulls: true,
		bind:      func(c *Call) error { return c.castArgument(2, types.Int) },
		each: func(r *row) {
			switch {
			case r.isNull(0) || r.isNull(1):
				r.setNull()
			case r.has(2) && r.isNull(2):
				r.setInt(0)
			default:
				r.setCount(position(r.text(1), r.text(0), r.intOr(2, 1)))
			}
		},
	},
	{
		name: "replace", takes: "(string text, string old, string new) string", example: "replace('2024-01-31', '-', '/')",
		about: "Replaces every occurrence of one string with another.",
		each:  replace,
	},
	{
		name: "translate", takes: "(chars text, chars from, chars to) string", example: "translate('a-b_c', '-_', '.')",
		faults: bothNumbered,
		about:  "Swaps each character of `from` for the one at the same place in `to`, or drops it if `to` is too short.",
		rare:   bindOnDemand(bindTranslate),
	},
	{
		name: "reverse", takes: "(string text) string", example: "reverse('stressed')", about: "The characters in the opposite order.",
		each: func(r *row) {
			reversed := r.buffer()
			for text := r.text(0); text != "" && r.spend(1); {
				_, size := utf8.DecodeLastRuneInString(text)
				reversed, text = append(reversed, text[len(text)-size:]...), text[:len(text)-size]
			}
			r.setBuffer(reversed)
		},
	},
	{
		name: "repeat", takes: "(string text, int times) string", example: "repeat('ab', 3)", about: "A string several times over.",
		each: func(r *row) { r.setRepeated(r.text(0), r.int(1)) },
	},
	{name: "space", takes: "(int count) string", example: "concat('a', space(3), 'b')", about: "A string of spaces.", each: func(r *row) {
		r.setRepeated(" ", r.int(0))
	}},
	{
		name: "substring_index", takes: "(chars text, chars separator, int count) string", refusesNull: allVersions,
		example: "substring_index('a.b.c', '.', -2)",
		about:   "What comes before the nth separator, or for a negative count what comes after the nth from the end.",
		cuts:    true, faults: bothNumbered, rare: onDemand(substringIndex),
	},
	{
		name: "ascii", takes: "(string text) int", example: "ascii('A')",
		about: "The first byte of a string, as a signed number. It is 0 for the empty string.",
		each:  func(r *row) { r.setInt(int64(int8((r.text(0)[:min(len(r.text(0)), 1)] + "\x00")[0]))) },
	},
	{
		name: "chr", takes: "(bigint code) string | (double code) string", example: "chr(65)",
		about: "The character with this code, modulo 256. A negative code gives the empty string.",
		each: func(r *row) {
			if code := types.Cast(r.value(0), types.BigInt, r.rules).Int(); code >= 0 {
				r.setText(string(rune(code & 0xff)))
			}
		},
	},
	{
		name: "elt", takes: "(primitive n, printable choice, ...) string", example: "elt(2, 'red', 'green')", seesNulls: true,
		faults: bothNumbered,
		about:  "The nth of the other arguments, counting from 1.", bind: func(c *Call) error { return c.castArgument(0, types.Int) },
		rare: onDemand(func(r *row) {
			if n := int(r.int(0)); r.isNull(0) || n < 1 || !r.has(n) {
				r.setNull()
			} else {
				r.setTextIf(r.text(n), !r.isNull(n))
			}
		}),
	},
	{
		name: "field", takes: "(primitive value, primitive choice, ...) int", example: "field('green', 'red', 'green')", seesNulls: true,
		about: "The place, from 1, of the first choice that equals the value and has its type. It is 0 if none does.",
		rare: onDemand(func(r *row) {
			values := r.values()
			r.setCount(1 + slices.IndexFunc(values[1:], func(choice types.Value) bool {
				return !choice.IsNull() && choice.Type.Kind == values[0].Type.Kind && types.Compare(choice, values[0]) == 0
			}))
		}),
	},
	{
		name: "find_in_set", takes: "(string item, string list) int", example: "find_in_set('b', 'a,b,c')",
		about: "The place, from 1, of an item in a list with commas between its items. It is 0 if the item is absent.",
		rare:  onDemand(findInSet),
	},
	{
		name: "quote", takes: "(printable text) string", example: `quote("it's")`, since: 4, faults: countNumbered,
		about: "Puts a string in single quotes, with a backslash before each one inside it.",
		rare:  onDemand(func(r *row) { r.setText("'" + strings.ReplaceAll(r.text(0), "'", `\'`) + "'") }),
	},
}

func replace(r *row) {
	old, with, replaced := r.text(1), r.text(2), r.buffer()
	edge := words.Either(old == "", with, "") // the empty string is found at both ends too
	before := edge
	for part := range strings.SplitSeq(r.text(0), old) {
		if !r.spend(stepsPerValue) {
			return
		}
		replaced, before = r.appendText(r.appendText(replaced, before), part), with
	}
	r.setBuffer(r.appendText(replaced, edge))
}

func findInSet(r *row) {
	wanted, place := r.text(0), 0
	for item := range strings.SplitSeq(r.text(1), ",") {
		stack.Poll()
		place++
		if item == wanted {
			r.setCount(place)
			return
		}
	}
	r.setCount(0)
}
