package function

import (
	"cmp"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/function/regex"
	"hivelab/engine/types"
)

var patternOperators = []builtin{
	{
		name: "like", takes: "(string text, string pattern) boolean", example: "'bucket' LIKE '_u%'", bind: bindLike,
		about: "Whether the whole text fits a pattern, in which `%` is any run of characters and `_` is one. Case matters.",
	},
	{
		name: "rlike regexp", takes: "(chars text, chars pattern) boolean", refusesNull: allVersions, example: "'bucket' RLIKE 'c.e'",
		faults: bothNumbered,
		about:  "Whether a Java regular expression matches anywhere in the text.",
		rare:   bindOnDemand(func(c *Call) { c.withPattern(occurs) }),
	},
}

var patternFunctions = []builtin{
	{
		name: "regexp_extract", takes: "(string text, string pattern, [int group]) string",
		example: `regexp_extract('dt=2024', '(\\w+)=(\\d+)', 2)`, cuts: true,
		about: "A group of the first match: group 1 unless told, and 0 for the whole match. It is the empty string if nothing matches.",
		rare:  bindOnDemand(func(c *Call) { c.withPattern(extractGroup) }),
	},
	{
		name: "regexp_replace", takes: "(string text, string pattern, string replacement) string",
		example: `regexp_replace('a1b22', '(\\d+)', '<$1>')`,
		about:   "Replaces every match. In the replacement `$1` stands for the first group.",
		rare:    bindOnDemand(func(c *Call) { c.withPattern(replaceMatches) }),
	},
	{
		name: "split", takes: "(printable text, printable pattern) array<string>", example: `split('a.b..c', '\\.')`, faults: countNumbered,
		about: "Cuts text at each match of a regular expression, so `.` and `|` need escaping.",
		bind:  bySeparators(bindSplit),
		rare:  bindOnDemand(func(c *Call) { bindSplit(c, patternSeparators) }),
	},
	{
		name: "str_to_map", takes: "(chars text, [chars between_pairs], [chars within_pair]) map<string,string>", refusesNull: allVersions,
		example: "str_to_map('a:1,b:2')",
		about:   "Cuts text into keys and values, by two regular expressions that are ',' and ':' unless told.", seesNulls: true,
		bind: bySeparators(bindTextToMap),
		rare: bindOnDemand(func(c *Call) { bindTextToMap(c, patternSeparators) }),
	},
}

// separator finds the places at which a text is cut.
type separator interface {
	Reset(text string)
	next() (start, end int, found bool)
}

// separatorOf makes the separator for a row's pattern, or fails the row.
type separatorOf func(r *row, pattern string) separator

// bySeparators binds a function whose later arguments are patterns. Nearly all are plain text, and need no second module.
func bySeparators(bind func(c *Call, separators func() separatorOf)) func(c *Call) error {
	return func(c *Call) error {
		for i := 1; i < len(c.args); i++ {
			if plainText(c.constant(i).Text()) == "" {
				return nil
			}
		}
		bind(c, plainSeparators)
		return nil
	}
}

// plainText returns the one text that a pattern matches, or "" if that is not plain to see.
func plainText(pattern string) string {
	if text := strings.ReplaceAll(pattern, `\`, ""); regex.Quote(text) == pattern {
		return text
	}
	return ""
}

func plainSeparators() separatorOf {
	var last lastUsed[*plainSeparator]
	return func(r *row, pattern string) separator {
		made, _ := last.get(r, pattern, func(pattern string) (*plainSeparator, error) {
			return &plainSeparator{mark: plainText(pattern)}, nil
		})
		return made
	}
}

type plainSeparator struct {
	mark, text string
	from       int
}

func (s *plainSeparator) Reset(text string) { s.text, s.from = text, 0 }

func (s *plainSeparator) next() (start, end int, found bool) {
	skipped := strings.Index(s.text[s.from:], s.mark)
	if skipped < 0 {
		return 0, 0, false
	}
	s.from += skipped + len(s.mark)
	return s.from - len(s.mark), s.from, true
}

func bindSplit(c *Call, separators func() separatorOf) {
	separatorOf := separators()
	c.eachRow(func(r *row) {
		if by := separatorOf(r, r.text(1)); r.err == nil {
			r.setItems(r.split(by, strings.Clone(r.text(0)), -1))
		}
	})
}

// split cuts text at up to most matches, or at all of them if most is negative. The parts share text's memory.
func (r *row) split(by separator, text string, most int) (parts []types.Value) {
	count := 3
	if len(text) > 1<<16 && most < 0 { // count first, so that too many cost no memory
		for by.Reset(text); count <= budget.MaxElements+2 && r.spend(stepsPerValue); count++ {
			if _, _, found := by.next(); !found {
				break
			}
		}
		r.err = cmp.Or(r.err, checkElements(r.Name, count-2))
		r.pay(r.nestedBytes + types.ValueBytes*int64(count))
		if r.err != nil {
			return nil
		}
	}
	by.Reset(text)
	parts = make([]types.Value, 0, count)
	done := 0
	for len(parts) != most && r.spend(stepsPerValue) {
		start, end, found := by.next()
		if !found {
			break
		}
		if end > 0 {
			parts, done = append(parts, types.StringValue(text[done:start])), end
		}
	}
	return append(parts, types.StringValue(text[done:]))
}

func bindTextToMap(c *Call, newSeparators func() separatorOf) {
	makers := [2]separatorOf{newSeparators(), newSeparators()}
	c.eachRow(func(r *row) {
		var separators [2]separator
		for i, pattern := range []string{",", ":"} {
			if r.has(i+1) && !r.isNull(i+1) {
				pattern = r.text(i + 1)
			}
			separators[i] = makers[i](r, pattern)
		}
		var entries, pairs []types.Value
		if r.err == nil && !r.isNull(0) {
			entries = r.split(separators[0], strings.Clone(r.text(0)), -1)
		}
		for len(entries) > 0 && r.text(0) != "" && entries[len(entries)-1].Text() == "" {
			entries = entries[:len(entries)-1]
		}
		const copies = 8 // a key and a value, in a list that grows, an index and the map
		r.pay(r.nestedBytes + copies*types.ValueBytes*int64(len(entries)))
		for _, entry := range entries {
			if r.err != nil {
				return
			}
			pairs = append(pairs, append(r.split(separators[1], entry.Text(), 1), types.Null(types.String))[:2]...)
		}
		pairs = withoutRepeatedKeys(pairs)
		if r.rules.HashedMaps && r.args[0].Const {
			pairs, _ = types.InHashOrder(pairs, types.DefaultSlots)
		}
		r.setItems(pairs)
	})
}
