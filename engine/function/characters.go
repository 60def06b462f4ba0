package function

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
	"unsafe"

	"hivelab/parser/stack"
)

const everyByte, topBits = 0x0101010101010101, 0x8080808080808080

func isASCII(s string) bool {
	var seen uint64
	if len(s) < 8 {
		for i := range len(s) {
			seen |= uint64(s[i])
		}
		return seen&topBits == 0
	}
	bytes := unsafe.Slice(unsafe.StringData(s), len(s))
	for at := 0; at < len(bytes)-8; at += 8 {
		seen |= binary.LittleEndian.Uint64(bytes[at:])
	}
	return (seen|binary.LittleEndian.Uint64(bytes[len(bytes)-8:]))&topBits == 0
}

// characters counts the bytes that start a character, as Hive does, whether or not the text is valid.
func characters(s string) int {
	count := len(s)
	if isASCII(s) {
		return count
	}
	bytes := unsafe.Slice(unsafe.StringData(s), len(s))
	for ; len(bytes) >= 8; bytes = bytes[8:] {
		word := binary.LittleEndian.Uint64(bytes)
		count -= bits.OnesCount64(word &^ (word << 1) & topBits)
	}
	for _, c := range bytes {
		count -= int(bit(!utf8.RuneStart(c)))
	}
	return count
}

// offsetOf returns where the character after the first n starts, or the length of s.
func offsetOf(s string, n int64) int {
	for i := range len(s) {
		stack.PollAt(i)
		if utf8.RuneStart(s[i]) {
			n--
			if n < 0 {
				return i
			}
		}
	}
	return len(s)
}

// position returns the place, from 1, of part in text, looking from the place start on.
func position(text, part string, start int64) int {
	if start < 1 || start-1 > int64(characters(text)) {
		return 0
	}
	if part == "" {
		return 1
	}
	from := offsetOf(text, start-1)
	found := strings.Index(text[from:], part)
	if found < 0 {
		return 0
	}
	return characters(text[:from+found]) + 1
}
