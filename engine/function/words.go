package function

import (
	"strings"
	"unicode"

	"hivelab/engine/budget"
	"hivelab/engine/types"
)

var wordFunctions = []builtin{
	{
		name: "levenshtein", takes: "(chars a, chars b) int", example: "levenshtein('kitten', 'sitting')", faults: bothNumbered,
		about: "The fewest characters to insert, delete or change to turn one string into another.",
		rare:  onDemand(editDistance),
	},
	{
		name: "soundex", takes: "(chars name) string", example: "soundex('Robert')", faults: bothNumbered,
		about: "A letter and three digits that English names share when they sound alike.",
		rare:  onDemand(func(r *row) { r.setTextIf(soundex(r.text(0))) }),
	},
	{
		name: "sentences", takes: "(printable text, [printable language], [printable country]) array<array<string>>",
		example: "sentences('Hello there! How are you?')",
		about:   "Cuts text into sentences, and those into words. hivelab cuts every language as it does English.", faults: countNumbered,
		rare: onDemand(cutSentences),
	},
}

// mostEdits bounds the product of the lengths that levenshtein is given.
const mostEdits = 100_000_000

func editDistance(r *row) {
	lengthA, lengthB := characters(r.text(0)), characters(r.text(1))
	if int64(lengthA)*int64(lengthB) > mostEdits {
		r.err = budget.Exceeded("pairs of characters for `levenshtein` to compare", mostEdits)
		return
	}
	a, b := r.text(0), r.text(1)
	if lengthA < lengthB { // the memory follows the shorter
		a, b = b, a
	}
	r.setCount(distanceBetween(r, a, []rune(b)))
}

func distanceBetween(r *row, a string, b []rune) int {
	distances := make([]int, len(b)+1)
	for j := range distances {
		distances[j] = j
	}
	for _, letter := range a {
		if !r.spend(len(b) + 1) {
			break
		}
		diagonal := distances[0]
		distances[0]++
		for j := range b {
			diagonal, distances[j+1] = distances[j+1], min(distances[j+1]+1, distances[j]+1, diagonal+int(bit(letter != b[j])))
		}
	}
	return distances[len(b)]
}

func soundex(name string) (string, bool) {
	const digits = "0123012-02245501262301-202" // for A to Z; H and W do not part two like sounds, as vowels do
	var code []byte
	var last byte
	for _, c := range upper(name) {
		switch {
		case len(code) == 4 || !unicode.IsLetter(c):
		case c > 'Z':
			return "", false
		case code == nil:
			code, last = []byte{byte(c)}, digits[c-'A']
		case digits[c-'A'] != '-' && digits[c-'A'] != last:
			last = digits[c-'A']
			if last != '0' {
				code = append(code, last)
			}
		}
	}
	if code == nil {
		return "", true
	}
	return string(append(code, "000"...)[:4]), true
}

func sentences(text []rune) (all []types.Value) {
	var words []types.Value
	for at := 0; at < len(text); {
		end, ends := wordEnd(text, at), false
		if end > at {
			words = append(words, types.StringValue(string(text[at:end])))
		} else {
			end, ends = sentenceEnd(text, at)
		}
		at = end
		if ends || at == len(text) {
			all, words = append(all, types.NestedValue(types.Array(types.String), words)), nil
		}
	}
	return all
}

// wordEnd returns where a word that starts at start ends. Some marks join letters to letters, or digits to digits.
func wordEnd(text []rune, start int) (end int) {
	for end = start; end < len(text); end++ {
		c := text[end]
		between := func(is func(rune) bool, marks string) bool {
			return end > start && end+1 < len(text) && is(text[end-1]) && is(text[end+1]) && strings.ContainsRune(marks, c)
		}
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && !between(unicode.IsLetter, wordMarks) && !between(unicode.IsDigit, `'",.`) {
			if c == '%' && end > start && unicode.IsDigit(text[end-1]) {
				return end + 1
			}
			break
		}
	}
	return end
}

// sentenceEnd skips a mark and, if that may end a sentence, the marks and spaces that go with it. A full stop
// counts only before a space and something other than a small letter or a digit.
func sentenceEnd(text []rune, at int) (end int, ends bool) {
	skip := func(from int, marks string) int {
		for from < len(text) && strings.ContainsRune(marks, text[from]) {
			from++
		}
		return from
	}
	stops := skip(at, ".!?。！？")
	if stops == at {
		return at + 1, false
	}
	closed := skip(stops, `"')]}`)
	end = skip(closed, " \t\r\n")
	return end, strings.Trim(string(text[at:stops]), ".") != "" ||
		end > closed && end < len(text) && !unicode.IsLower(text[end]) && !unicode.IsDigit(text[end])
}

func cutSentences(r *row) {
	if r.err = checkElements(r.Name, len(r.text(0))/2); r.err == nil {
		r.setItems(sentences([]rune(r.text(0))))
	}
}
