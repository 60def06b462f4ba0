package function

import (
	"strings"

	"hivelab/engine/types"
)

func substring(r *row) {
	text, start := r.text(0), r.int(1)
	size := int64(len(text))
	bytewise := r.Result == types.Binary || isASCII(text)
	if !bytewise {
		size = int64(characters(text))
		r.noteEmoji(text)
	}
	length := min(r.intOr(2, size), size)
	switch {
	case length <= 0 || start > size || start < -size:
		return
	case start > 0:
		start--
	case start < 0:
		start += size
	}
	if bytewise {
		r.setCut(int(start), int(min(start+length, size)))
	} else {
		r.setCut(offsetOf(text, start), offsetOf(text, start+length))
	}
}

//go:noinline
func trimmer(name, where, example string, left, right bool) builtin {
	return builtin{
		name: name, takes: "(chars text, [chars characters]) string", refusesNull: "23", example: "concat('[', " + example + ", ']')",
		cuts: true,
		about: "Takes spaces, but not tabs or line breaks, from " + where +
			". From Hive 4 on, a second argument lists other characters to take.",
		bind: func(c *Call) error { return c.argumentSince(1, 4) },
		each: func(r *row) {
			text, listed := r.text(0), r.textOr(1, " ")
			unwanted := func(c rune) bool { return r.spend(len(listed)) && strings.ContainsRune(listed, c) }
			start, end := 0, len(text)
			if left {
				start = end - len(strings.TrimLeftFunc(text, unwanted))
			}
			if right {
				end = start + len(strings.TrimRightFunc(text[start:], unwanted))
			}
			r.setCut(start, end)
		},
	}
}

func substringIndex(r *row) {
	text, separator, count := r.text(0), r.text(1), r.int(2)
	if separator == "" || count == 0 {
		return
	}
	// Each search starts one byte on from the last find, so separators may overlap.
	start, end := 0, len(text)
	for at := -1; count > 0; count-- {
		found := strings.Index(text[at+1:], separator)
		if found < 0 {
			end = len(text)
			break
		}
		at += 1 + found
		end = at
	}
	for limit := len(text); count < 0; count++ {
		found := strings.LastIndex(text[:limit], separator)
		if found < 0 {
			start = 0
			break
		}
		start, limit = found+1, found+len(separator)-1 // Hive skips only the separator's first character
	}
	r.setCut(start, end)
}
