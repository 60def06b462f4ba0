package function

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// bindCase flips the case of the 26 letters from first on, eight bytes a step, and leaves text beyond ASCII to other.
//
//go:noinline
func bindCase(c *Call, first uint64, other func(string) string) error {
	if t := c.args[0].Type; t.IsText() {
		c.Result = t
	}
	c.fill = unary(func(out, in *vector.Vector, n int) {
		from, end := in.Data, 0
		for i, span := range in.Spans[:n] {
			size := int(span.End - span.Start)
			to, seen := slices.Grow(out.Data[:end], size+8)[:end+size+8], uint64(0)
			for at := 0; at < size; at += 8 {
				var word uint64
				if rest := from[int(span.Start)+at:]; len(rest) >= 8 {
					word = binary.LittleEndian.Uint64(rest)
				} else {
					word = binary.LittleEndian.Uint64(append(rest[:len(rest):len(rest)], make([]byte, 8)...))
				}
				seen |= word
				letters := (word + everyByte*(0x80-first)) &^ (word + everyByte*(0x80-first-26)) & topBits
				binary.LittleEndian.PutUint64(to[end+at:], word^letters>>2)
			}
			out.Data, out.Spans[i] = to[:end+size], vector.Span{Start: uint32(end), End: uint32(end + size)}
			if seen&topBits != 0 && !isASCII(in.Text(int32(i))) {
				out.Data = out.Data[:end]
				out.SetText(int32(i), types.Fit(other(in.Text(int32(i))), out.Type))
			}
			end = len(out.Data)
		}
	})
	return nil
}

// longCapitals holds the commonest letters whose capital is more than one letter.
var longCapitals = []string{
	"ß", "SS", "ŉ", "ʼN", "ǰ", "J̌", "ﬀ", "FF", "ﬁ", "FI", "ﬂ", "FL", "ﬃ", "FFI", "ﬄ", "FFL", "ﬅ", "ST", "ﬆ", "ST",
}

func upper(s string) string {
	capitals := make([]byte, 0, len(s))
	for _, c := range s {
		stack.Poll()
		c = unicode.ToUpper(c)
		if unicode.IsLower(c) {
			if at := slices.Index(longCapitals, string(c)); at >= 0 {
				capitals = append(capitals, longCapitals[at+1]...)
				continue
			}
		}
		capitals = utf8.AppendRune(capitals, c)
	}
	return types.View(capitals)
}

// mapRunes is strings.Map for text that may be very long.
func mapRunes(change func(rune) rune, text string) string {
	return strings.Map(func(c rune) rune {
		stack.Poll()
		return change(c)
	}, text)
}

func lower(s string) string {
	small := make([]byte, 0, len(s))
	var last rune
	for at, c := range s {
		stack.Poll()
		if c == 'İ' {
			small, c = append(small, 'i'), '\u0307' // its dot stays, as a mark
		} else if c == 'Σ' && unicode.IsLetter(last) {
			if next, _ := utf8.DecodeRuneInString(s[at+len("Σ"):]); !unicode.IsLetter(next) {
				c = 'ς' // the form that ends a word
			}
		}
		small, last = utf8.AppendRune(small, unicode.ToLower(c)), c
	}
	return types.View(small)
}

func bindTranslate(c *Call) {
	var tables lastUsed[map[rune]rune]
	c.eachRow(func(r *row) {
		table, _ := tables.get(r, r.text(1)+"\xff"+r.text(2), func(string) (map[rune]rune, error) {
			table, to := map[rune]rune{}, []rune(r.text(2))
			for i, from := range slices.Backward([]rune(r.text(1))) { // the first mention counts
				table[from] = -1
				if i < len(to) {
					table[from] = to[i]
				}
			}
			return table, nil
		})
		r.setText(mapRunes(func(c rune) rune {
			if swapped, listed := table[c]; listed {
				return swapped
			}
			return c
		}, r.text(0)))
	})
}
