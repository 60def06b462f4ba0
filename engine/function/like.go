package function

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"hivelab/engine/budget"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// likePattern is the runs of a LIKE pattern that lie between its % signs.
type likePattern []likeRun

// likeRun is the literal texts that lie between the _ signs of a run.
type likeRun []string

func compileLike(pattern string) (likePattern, error) {
	runs := likePattern{nil}
	var literal []byte
	for i := 0; i <= len(pattern); i++ {
		stack.Poll()
		switch last := len(runs) - 1; {
		case strings.HasPrefix(pattern[i:], `\%`) || strings.HasPrefix(pattern[i:], `\_`):
			i++
			literal = append(literal, pattern[i])
		case i < len(pattern) && pattern[i] != '%' && pattern[i] != '_':
			literal = append(literal, pattern[i])
		default:
			runs[last], literal = append(runs[last], string(literal)), literal[:0]
			if strings.HasPrefix(pattern[i:], "%") {
				runs = append(runs, nil)
			}
		}
	}
	return runs, nil
}

// cutStart returns what follows the run, if text starts with it.
func (run likeRun) cutStart(text string) (rest string, ok bool) {
	for i, literal := range run {
		if i > 0 {
			_, size := utf8.DecodeRuneInString(text)
			text = text[size:]
			if size == 0 {
				return "", false
			}
		}
		if text, ok = strings.CutPrefix(text, literal); !ok {
			return "", false
		}
	}
	return text, true
}

func (run likeRun) ends(text string) (ok bool) {
	for i := len(run) - 1; ; i-- {
		if text, ok = strings.CutSuffix(text, run[i]); !ok || i == 0 {
			return ok
		}
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
		if size == 0 {
			return false
		}
	}
}

// cutFirst returns what follows the first place where the run occurs.
func (run likeRun) cutFirst(r *row, text string) (rest string, ok bool) {
	for r.spend(len(run)) {
		at := strings.Index(text, run[0])
		if at < 0 {
			return "", false
		}
		if rest, ok = run.cutStart(text[at:]); ok || at == len(text) {
			return rest, ok
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		text = text[at+size:]
	}
	return "", false
}

func (p likePattern) matches(r *row, text string) bool {
	r.noteLineBreak(text)
	text, ok := p[0].cutStart(text)
	if len(p) == 1 {
		return ok && text == ""
	}
	for i := 1; ok && i < len(p)-1; i++ {
		text, ok = p[i].cutFirst(r, text)
	}
	return ok && p[len(p)-1].ends(text)
}

func bindLike(c *Call) error {
	var patterns lastUsed[likePattern]
	c.eachRow(func(r *row) {
		if pattern, _ := patterns.get(r, r.text(1), compileLike); r.err == nil {
			r.setBool(pattern.matches(r, r.text(0)))
		}
	})
	if !c.args[1].Const || len(c.constant(1).Text()) > budget.MaxPatternBytes {
		return nil
	}
	pattern, _ := compileLike(c.constant(1).Text())
	if pattern.isUsual() {
		c.fill = unary(func(out, in *vector.Vector, n int) {
			pattern.test(out.Ints[:n], in.Data, in.Spans[:n])
			if pattern[0][0] == "" || pattern[1][0] == "" { // Hive too needs no regular expression for these
				return
			}
			for i, matched := range out.Ints[:n] {
				if matched != 0 {
					c.noteLineBreak(in.Text(int32(i)))
				}
			}
		})
	} else if len(pattern) > 2 && pattern[1][0] != "" && len(pattern[1][0]) <= longestMiddle {
		c.fill = func(out *vector.Vector, args []*vector.Vector, n int) error {
			inheritNulls(out, args)
			findInEach(out.Ints[:n], args[0].Data, args[0].Spans[:n], pattern[1][0]) // which rules out most rows
			r := &row{Call: c, in: args}
			for ; int(r.at) < n && r.err == nil; r.at++ {
				if out.Ints[r.at] != 0 {
					out.Ints[r.at] = bit(pattern.matches(r, r.text(0)))
				}
			}
			return r.err
		}
	}
	return nil
}

// longestMiddle bounds what findInEach compares at one place.
const longestMiddle = 64

// isUsual is true of 'a%z', with either end empty, and of '%m%' with a short middle.
func (p likePattern) isUsual() bool {
	if slices.ContainsFunc(p, func(run likeRun) bool { return len(run) > 1 }) {
		return false
	}
	return len(p) == 2 || len(p) == 3 && p[0][0] == "" && p[2][0] == "" && p[1][0] != "" && len(p[1][0]) <= longestMiddle
}

// test has a loop of its own for each of the usual patterns.
func (p likePattern) test(results []int64, data []byte, spans []vector.Span) {
	if len(p) == 3 {
		findInEach(results, data, spans, p[1][0])
		return
	}
	text, start, end := types.View(data), p[0][0], p[1][0]
	for i, span := range spans {
		s := text[span.Start:span.End]
		// The byte next to the % rules out most rows without a call.
		results[i] = bit(len(s) >= len(start)+len(end) &&
			(start == "" || s[len(start)-1] == start[len(start)-1] && s[:len(start)] == start) &&
			(end == "" || s[len(s)-len(end)] == end[0] && s[len(s)-len(end):] == end))
	}
}

// findInEach tries eight places a step, by the part's first and last bytes. It may read past a span's end, but not past data's.
func findInEach(results []int64, data []byte, spans []vector.Span, part string) {
	text, reach := types.View(data), len(part)-1
	first, last := everyByte*uint64(part[0]), everyByte*uint64(part[reach])
	for i, span := range spans {
		at, stop, found := int(span.Start), int(span.End)-reach, false
		for ; at < stop && !found; at += 8 {
			if at+reach+8 > len(data) {
				found = strings.Contains(text[at:span.End], part)
				break
			}
			differs := (binary.LittleEndian.Uint64(data[at:]) ^ first) | (binary.LittleEndian.Uint64(data[at+reach:]) ^ last)
			for likely := (differs - everyByte) &^ differs & topBits; likely != 0 && !found; likely &= likely - 1 {
				place := at + bits.TrailingZeros64(likely)>>3
				found = place < stop && text[place:place+len(part)] == part
			}
		}
		results[i] = bit(found)
	}
}
