package function

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// bindCase flips the case of the 26 letters from first on, eight bytes a step, and leaves text beyond ASCII to other.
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
	for i := 0; i < len(longCapitals); i += 2 {
		s = strings.ReplaceAll(s, longCapitals[i], longCapitals[i+1])
	}
	return mapRunes(unicode.ToUpper, s)
}

// mapRunes is strings.Map for text that may be very long.
func mapRunes(change func(rune) rune, text string) string {
	return strings.Map(func(c rune) rune {
		stack.Poll()
		return change(c)
	}, text)
}

func lower(s string) string {
	letters := []rune(strings.ReplaceAll(s, "İ", "i̇"))
	for i, c := range letters {
		stack.Poll()
		if c == 'Σ' && i > 0 && unicode.IsLetter(letters[i-1]) && (i+1 == len(letters) || !unicode.IsLetter(letters[i+1])) {
			c = 'ς' // the form that ends a word
		}
		letters[i] = unicode.ToLower(c)
	}
	return string(letters)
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
