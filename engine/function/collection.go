package function

import (
	"slices"
	"strconv"
	"strings"

	"hivelab/engine/sorted"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

var collectionFunctions = []builtin{
	{
		name: "array", takes: "([any element], ...) array", example: "array(1, 2, 3)", about: "Makes an array.", seesNulls: true,
		faults: typeNumbered,
		each:   func(r *row) { r.setItems(r.values()) },
		bind: func(c *Call) error {
			elem, err := c.unifyParts(0, 1)
			c.Result = types.Array(elem)
			return err
		},
	},
	{
		name: "map", takes: "([any key], [any value], ...) map", example: "map('a', 1, 'b', 2)", seesNulls: true, faults: bothNumbered,
		about: "Makes a map from keys and values in turn. Of two equal keys the later wins.",
		each:  func(r *row) { r.setItems(withoutRepeatedKeys(r.values())) }, bind: bindMap,
	},
	{
		name: "struct", takes: "([any field], ...) struct", example: "struct(1, 'a')",
		about:     "Makes a struct whose fields are called col1, col2 and so on.",
		seesNulls: true, each: func(r *row) { r.setItems(r.values()) },
		bind: func(c *Call) error {
			fields := make([]types.Field, len(c.Params))
			for i, t := range c.Params {
				fields[i] = types.Field{Name: "col" + strconv.Itoa(i+1), Type: t}
			}
			c.Result = types.Struct(fields...)
			return nil
		},
	},
	{
		name: "named_struct", takes: "([any name], [any field], ...) struct", example: "named_struct('id', 1, 'tag', 'a')",
		faults: bothNumbered,
		about:  "Makes a struct from constant names and values in turn.", seesNulls: true, bind: bindNamedStruct,
		each: func(r *row) { r.setItems(everyOther(r.values(), 1)) },
	},
	{
		name: "[] index", takes: "(any collection, primitive key) any", example: "array('a', 'b')[0]", bind: bindIndex,
		about: "An array's element, counting from 0, or a map's value. NULL if there is none.",
	},
	{
		name: "size", takes: "(any collection) int", example: "size(array(1, 2))", seesNulls: true, faults: bothNumbered,
		about: "The number of elements in an array or of keys in a map. It is -1 for NULL.",
		bind: func(c *Call) error {
			if kind := c.Params[0].Kind; kind != types.KindArray && kind != types.KindMap && kind != types.KindVoid {
				return c.wrongType(0)
			}
			return nil
		},
		each: func(r *row) {
			if r.isNull(0) {
				r.setInt(-1)
			} else {
				r.setCount(len(r.items(0)) / len(r.Params[0].Fields()))
			}
		},
	},
	{
		name: "map_keys", takes: "(map pairs) array", example: "map_keys(map('a', 1))", about: "The keys of a map.", faults: bothNumbered,
		seesNulls: true, bind: func(c *Call) error { return bindMapHalf(c, 0) },
	},
	{
		name: "map_values", takes: "(map pairs) array", example: "map_values(map('a', 1))", about: "The values of a map.",
		faults:    bothNumbered,
		seesNulls: true, bind: func(c *Call) error { return bindMapHalf(c, 1) },
	},
	{
		name: "array_contains", takes: "(array list, any value) boolean", example: "array_contains(array(1, 2), 2)", seesNulls: true,
		faults: typeNumbered,
		about:  "Whether an array holds a value, which must have the type of its elements. Never NULL.", bind: matchElement,
		each: func(r *row) { r.setBool(!r.isNull(1) && slices.ContainsFunc(r.items(0), equalTo(r.in[1].Peek(r.at)))) },
	},
	{
		name: "sort_array", takes: "(array list) array", example: "sort_array(array(3, 1, 2))",
		about:  "The elements in rising order, NULLs first.",
		faults: bothNumbered, bind: keepType, each: func(r *row) { r.setItems(sorted.By(slices.Clone(r.items(0)), types.Compare)) },
	},
	{
		name: "sort_array_by", takes: "(array structs, const chars field, ...) array", faults: bothNumbered, bind: bindSortBy,
		example: "sort_array_by(array(struct(1, 'b'), struct(2, 'a')), 'col2')",
		about:   "Sorts an array of structs by some of their fields. A last argument of 'ASC' or 'DESC' gives the direction.",
	},
	{
		name: "array_distinct", takes: "(array list) array", example: "array_distinct(array(1, 2, 1))",
		about: "The elements without repeats.",
		since: 4, faults: bothNumbered, bind: keepType, rare: onDemand(func(r *row) { r.setItems(sift(r.items(0), nil, false)) }),
	},
	{
		name: "array_union", takes: "(array a, array b) array", example: "array_union(array(1, 2), array(2, 3))",
		about: "The elements of either array, without repeats.",
		since: 4, faults: bothNumbered, bind: matchArrays, rare: onDemand(func(r *row) {
			r.setItems(sift(slices.Concat(r.items(0), r.items(1)), nil, false))
		}),
	},
	{
		name: "array_intersect", takes: "(array a, array b) array", example: "array_intersect(array(1, 2), array(2, 3))",
		about: "The elements of both arrays, without repeats.",
		since: 4, faults: bothNumbered, bind: matchArrays, rare: onDemand(func(r *row) { r.setItems(sift(r.items(0), r.items(1), true)) }),
	},
	{
		name: "array_except", takes: "(array a, array b) array", example: "array_except(array(1, 2), array(2, 3))",
		about: "The elements of a that b lacks, without repeats.",
		since: 4, faults: bothNumbered, bind: matchArrays, rare: onDemand(func(r *row) { r.setItems(sift(r.items(0), r.items(1), false)) }),
	},
	{
		name: "array_remove", takes: "(array list, any value) array", example: "array_remove(array(1, 2, 1), 1)",
		about: "The elements that do not equal a value.",
		since: 4, faults: bothNumbered,
		rare: onDemand(func(r *row) { r.setItems(slices.DeleteFunc(slices.Clone(r.items(0)), equalTo(r.value(1)))) }),
		bind: func(c *Call) error {
			c.Result = c.Params[0]
			return matchElement(c)
		},
	},
	{
		name: "array_slice", takes: "(array list, int start, int length) array", example: "array_slice(array(1, 2, 3, 4), 1, 2)",
		about: "Some elements in a row. The first element is at 0.", since: 4, faults: bothNumbered, bind: keepType,
		rare: onDemand(func(r *row) {
			items, start, end := r.items(0), r.int(1), r.int(1)+r.int(2)
			if start < 0 || end < start || end > int64(len(items)) {
				start, end = 0, 0
			}
			r.setItems(items[start:end])
		}),
	},
	{
		name: "array_min", takes: "(array list) any", example: "array_min(array(3, 1, NULL))", about: "The least element that is not NULL.",
		since: 4, faults: bothNumbered, bind: func(c *Call) error { return bindFarthestElement(c, -1) },
	},
	{
		name: "array_max", takes: "(array list) any", example: "array_max(array(3, 1, NULL))",
		about: "The greatest element that is not NULL.",
		since: 4, faults: bothNumbered, bind: func(c *Call) error { return bindFarthestElement(c, 1) },
	},
	{
		name: "array_join", takes: "(array list, printable separator, [printable for_null]) string",
		example: "array_join(array(1, NULL, 3), '-', '?')",
		about:   "Joins the elements with a separator. NULL elements are left out unless there is text to stand for them.", since: 4,
		faults: bothNumbered,
		rare: onDemand(func(r *row) {
			joined, separator := r.buffer(), ""
			for _, item := range r.items(0) {
				if !item.IsNull() {
					joined, separator = item.AppendText(r.appendText(joined, separator), r.rules), r.text(1)
				} else if r.has(2) {
					joined, separator = r.appendText(r.appendText(joined, separator), r.text(2)), r.text(1)
				}
			}
			r.setBuffer(joined)
			if len(r.items(0)) == 0 {
				r.setNull()
			}
		}),
	},
}

// unifyParts is unify for the elements, keys or values of a new collection, which are strings if all are NULL.
func (c *Call) unifyParts(first, step int) (types.Type, error) {
	t, err := c.unify(first, step, types.Common)
	if t == types.Void {
		t = types.String
		for i := first; i < len(c.Params); i += step {
			c.Params[i] = t
		}
	}
	return t, err
}

func bindMap(c *Call) error {
	if len(c.args)%2 != 0 {
		return c.wrongCount()
	}
	key, err := c.unifyParts(0, 2)
	if err != nil {
		return err
	}
	if !key.IsPrimitive() {
		return c.wrongType(0)
	}
	value, err := c.unifyParts(1, 2)
	c.Result = types.Map(key, value)
	return err
}

// withoutRepeatedKeys keeps each key of a map where it first came, with the value that came last. It changes pairs.
func withoutRepeatedKeys(pairs []types.Value) []types.Value {
	places, kept := map[string]int{}, pairs[:0]
	for ; len(pairs) > 0; pairs = pairs[2:] {
		key := keyOf(pairs[0])
		if place, repeated := places[key]; repeated {
			kept[place+1] = pairs[1]
		} else {
			places[key], kept = len(kept), append(kept, pairs[0], pairs[1])
		}
	}
	return kept
}

// keyOf returns text that is the same just for equal values.
func keyOf(v types.Value) string {
	stack.Poll()
	return types.View(vector.AppendValueKey(nil, v))
}

func equalTo(v types.Value) func(types.Value) bool {
	return func(other types.Value) bool { return types.Compare(v, other) == 0 }
}

func everyOther(items []types.Value, first int) []types.Value {
	half := make([]types.Value, len(items)/2)
	for i := range half {
		half[i] = items[2*i+first]
	}
	return half
}

// sift returns, once each, the items that are among the others or else those that are not.
func sift(items, others []types.Value, among bool) (kept []types.Value) {
	listed := map[string]bool{}
	for _, other := range others {
		listed[keyOf(other)] = true
	}
	for _, item := range items {
		if key := keyOf(item); listed[key] == among {
			kept, listed[key] = append(kept, item), !among
		}
	}
	return kept
}

func bindNamedStruct(c *Call) error {
	if len(c.args)%2 != 0 {
		return c.wrongCount()
	}
	fields := make([]types.Field, len(c.args)/2)
	for i := range fields {
		name := c.constant(2 * i)
		if name.IsNull() {
			return c.refusal(codeArgumentType, "Argument %d of `named_struct` names a field, so it must be a constant string.", 2*i+1)
		}
		fields[i] = types.Field{Name: strings.ToLower(name.String()), Type: c.Params[2*i+1]}
	}
	c.Result = types.Struct(fields...)
	return nil
}

func bindIndex(c *Call) error {
	t, key, compute := c.Params[0], types.Int, elementAt
	switch t.Kind {
	case types.KindMap:
		key, compute = t.Key(), valueAt
	case types.KindArray:
	default:
		return c.refusal(codeNotCollection, "`[]` picks from an array or a map, and this is `%s`.", t)
	}
	if !types.CanConvert(c.Params[1], key) {
		code := codeArrayIndex
		if t.Kind == types.KindMap {
			code = codeMapKey
		}
		return c.refusal(code, "The index of `%s` must be `%s`, not `%s`.", t, key, c.Params[1])
	}
	c.Params[1], c.Result = key, t.Elem()
	c.eachRow(compute)
	return nil
}

func elementAt(r *row) {
	if items, i := r.items(0), r.int(1); i >= 0 && i < int64(len(items)) {
		r.set(items[i])
	} else {
		r.setNull()
	}
}

func valueAt(r *row) {
	key := r.in[1].Peek(r.at)
	for pairs := r.items(0); len(pairs) > 0; pairs = pairs[2:] {
		if types.Compare(pairs[0], key) == 0 {
			r.set(pairs[1])
			return
		}
	}
	r.setNull()
}

func bindMapHalf(c *Call, half int) error {
	c.Result = types.Array(c.Params[0].Item(half))
	c.eachRow(func(r *row) { r.setItems(everyOther(r.items(0), half)) })
	return nil
}

func matchElement(c *Call) error {
	if elem := c.Params[0].Elem(); elem != c.Params[1] || elem.HoldsMap() {
		return c.refusal(codeArgumentType, "`%s` needs a value of the elements' own type, `%s`, and this is `%s`.", c.Name, elem,
			c.Params[1]).
			WithHint("CAST it.")
	}
	return nil
}

func matchArrays(c *Call) error {
	if c.Params[0] != c.Params[1] {
		return c.wrongType(1)
	}
	return keepType(c)
}

func bindFarthestElement(c *Call, sign int) error {
	c.Result = c.Params[0].Elem()
	c.eachRow(func(r *row) {
		var best types.Value
		for _, item := range r.items(0) {
			if best.IsNull() || !item.IsNull() && types.Compare(item, best) == sign {
				best = item
			}
		}
		r.set(best)
	})
	return nil
}

func bindSortBy(c *Call) error {
	elem, sign := c.Params[0].Elem(), 1
	if elem.Kind != types.KindStruct {
		return c.wrongType(0)
	}
	var keys []int
	for i := 1; i < len(c.args); i++ {
		name := strings.ToLower(c.constant(i).Text())
		key := slices.IndexFunc(elem.Fields(), func(field types.Field) bool { return strings.EqualFold(field.Name, name) })
		switch last := i == len(c.args)-1 && i > 1; {
		case last && name == "desc":
			sign = -1
		case last && name == "asc":
		case key < 0:
			return c.refusal(codeArguments, "`%s` has no field %s.", elem, quoted(name))
		default:
			keys = append(keys, key)
		}
	}
	c.eachRow(func(r *row) {
		r.setItems(sorted.Stably(slices.Clone(r.items(0)), func(a, b types.Value) int {
			if a.IsNull() || b.IsNull() {
				return sign * types.Compare(a, b)
			}
			for _, key := range keys {
				if order := types.Compare(a.Items()[key], b.Items()[key]); order != 0 {
					return sign * order
				}
			}
			return 0
		}))
	})
	return keepType(c)
}
