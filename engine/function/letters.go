package function

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/words"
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

// longCapitals has a word for each letter whose capital is more than one: the letter, and then those.
const longCapitals = " ßSS ŉʼN ǰJ̌ ΐΪ́ ΰΫ́ ևԵՒ ẖH̱ ẗT̈ ẘW̊ ẙY̊ ẚAʾ ὐΥ̓ ὒΥ̓̀ ὔΥ̓́ ὖΥ̓͂ ᾀἈΙ ᾁἉΙ ᾂἊΙ ᾃἋΙ ᾄἌΙ ᾅἍΙ ᾆἎΙ ᾇἏΙ ᾈἈΙ ᾉἉΙ" +
	" ᾊἊΙ ᾋἋΙ ᾌἌΙ ᾍἍΙ ᾎἎΙ ᾏἏΙ ᾐἨΙ ᾑἩΙ ᾒἪΙ ᾓἫΙ ᾔἬΙ ᾕἭΙ ᾖἮΙ ᾗἯΙ ᾘἨΙ ᾙἩΙ ᾚἪΙ ᾛἫΙ ᾜἬΙ ᾝἭΙ ᾞἮΙ ᾟἯΙ ᾠὨΙ ᾡὩΙ ᾢὪΙ ᾣὫΙ" +
	" ᾤὬΙ ᾥὭΙ ᾦὮΙ ᾧὯΙ ᾨὨΙ ᾩὩΙ ᾪὪΙ ᾫὫΙ ᾬὬΙ ᾭὭΙ ᾮὮΙ ᾯὯΙ ᾲᾺΙ ᾳΑΙ ᾴΆΙ ᾶΑ͂ ᾷΑ͂Ι ᾼΑΙ ῂῊΙ ῃΗΙ ῄΉΙ ῆΗ͂ ῇΗ͂Ι ῌΗΙ ῒΪ̀" +
	" ΐΪ́ ῖΙ͂ ῗΪ͂ ῢΫ̀ ΰΫ́ ῤΡ̓ ῦΥ͂ ῧΫ͂ ῲῺΙ ῳΩΙ ῴΏΙ ῶΩ͂ ῷΩ͂Ι ῼΩΙ ﬀFF ﬁFI ﬂFL ﬃFFI ﬄFFL ﬅST ﬆST ﬓՄՆ ﬔՄԵ ﬕՄԻ" +
	" ﬖՎՆ ﬗՄԽ "

func upper(s string) string {
	capitals := make([]byte, 0, len(s))
	for _, c := range s {
		stack.Poll()
		capital := unicode.ToUpper(c)
		if capital == c && unicode.IsLower(c) || c >= 'ᾀ' && c <= 'ῼ' { // the Greek ones with an iota beneath have a short capital too
			if _, rest, isLong := strings.Cut(longCapitals, " "+string(c)); isLong {
				capitals = append(capitals, rest[:strings.IndexByte(rest, ' ')]...)
				continue
			}
		}
		capitals = utf8.AppendRune(capitals, capital)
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

// wordMarks are those that join letters into one word.
const wordMarks = `-_'".`

func lower(s string) string {
	small := make([]byte, 0, len(s))
	for at, c := range s {
		stack.Poll()
		if c == 'İ' {
			small, c = append(small, 'i'), '\u0307' // its dot stays, as a mark
		} else if c == 'Σ' && goesOn(s[:at], true) && !goesOn(s[at+len("Σ"):], false) {
			c = 'ς' // the form that ends a word
		}
		small = utf8.AppendRune(small, unicode.ToLower(c))
	}
	return types.View(small)
}

// goesOn reports whether a word has another letter at the start of text or, backwards, at its end.
func goesOn(text string, backwards bool) bool {
	next := utf8.DecodeRuneInString
	if backwards {
		next = utf8.DecodeLastRuneInString
	}
	c, _ := next(text)
	if strings.ContainsRune(wordMarks, c) {
		c, _ = next(words.Either(backwards, text[:len(text)-1], text[1:]))
	}
	return unicode.IsLetter(c)
}

// partsWords is Java's white space, which leaves out the spaces that do not break. Hive 4 looks only for that of ASCII.
func partsWords(c rune, rules *types.Rules) bool {
	if c < utf8.RuneSelf {
		return c >= '\t' && c <= '\r' || c >= 0x1c && c <= ' '
	}
	return rules.Library < 4 && unicode.IsSpace(c) && !strings.ContainsRune("\u0085\u00a0\u2007\u202f", c)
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
