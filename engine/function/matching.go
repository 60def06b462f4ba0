package function

import (
	"errors"

	"hivelab/engine/function/regex"
)

// matcher compiles a pattern, or fails the row and returns nil.
func (r *row) matcher(last *lastUsed[*regex.Matcher], pattern string) *regex.Matcher {
	m, err := last.get(r, pattern, regex.Compile)
	if err != nil {
		r.fail("%s is not a regular expression: %s. To match such a character as it is, put `\\\\` before it.", quoted(pattern), err)
	}
	if r.err != nil {
		return nil
	}
	m.Pacer = r.env.Pacer
	return m
}

func (r *row) checkMatcher(m *regex.Matcher) {
	if errors.Is(m.Err(), regex.ErrTooSlow) {
		r.fail("The pattern in `%s` goes back over its text more than hivelab allows. Try one with fewer repeats, or without "+
			"look-around and back-references.", r.Name)
	} else if m.Err() != nil {
		r.err = m.Err()
	}
}

// withPattern binds a function of a text and a regular expression.
func (c *Call) withPattern(compute func(r *row, m *regex.Matcher)) {
	var last lastUsed[*regex.Matcher]
	c.eachRow(func(r *row) {
		if m := r.matcher(&last, r.text(1)); m != nil {
			m.Reset(r.text(0))
			compute(r, m)
			r.checkMatcher(m)
		}
	})
}

func replaceMatches(r *row, m *regex.Matcher) {
	text, replaced, done := r.text(0), r.buffer(), 0
	for r.spend(stepsPerValue) && m.Find() {
		start, end := m.Span(0)
		replaced, done = append(replaced, text[done:start]...), end
		for rest := r.text(2); rest != ""; {
			part, after, err := m.NextPart(rest)
			replaced, rest = r.appendText(replaced, part), after
			if err != nil {
				r.fail("%s is not a replacement: %s.", quoted(r.text(2)), err)
			}
		}
	}
	r.setBuffer(append(replaced, text[done:]...))
}

func occurs(r *row, m *regex.Matcher) { r.setBool(r.text(1) != "" && m.Occurs()) }

func extractGroup(r *row, m *regex.Matcher) {
	group := int(r.intOr(2, 1))
	switch {
	case !m.Find():
	case group < 0 || group > m.Groups():
		r.fail("The pattern %s has no group %d. A group is a part in brackets, and group 0 is the whole match.", quoted(r.text(1)),
			group)
	default:
		if start, end := m.Span(group); start >= 0 {
			r.setCut(start, end)
		} else {
			r.setNull()
		}
	}
}

// patternSeparators makes separators of any regular expressions.
func patternSeparators() separatorOf {
	var last lastUsed[*regex.Matcher]
	return func(r *row, pattern string) separator {
		if m := r.matcher(&last, pattern); m != nil {
			return patternSeparator{m, r}
		}
		return nil
	}
}

type patternSeparator struct {
	*regex.Matcher
	row *row
}

func (s patternSeparator) next() (start, end int, found bool) {
	found = s.Find()
	s.row.checkMatcher(s.Matcher)
	start, end = s.Span(0)
	return start, end, found
}
