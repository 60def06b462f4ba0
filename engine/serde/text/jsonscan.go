package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// jsonScanner walks one line of JSON. After the first fault it only reports that there is no more.
type jsonScanner struct {
	line  string
	at    int
	depth int
	// fresh is true just inside a bracket, where no comma is due.
	fresh bool
	err   error
}

const maxJSONDepth = 200

// jsonToken is a scalar, or the bracket that opens an object or array.
type jsonToken struct {
	kind byte // '"', '0' for a number, 't' for true or false, 'n', '{' or '['
	text string
}

func (s *jsonScanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
	s.at = len(s.line)
}

func (s *jsonScanner) unexpected(wanted string) {
	if s.at >= len(s.line) {
		s.fail("it ends where %s should follow", wanted)
	} else {
		s.fail("character %d should be %s", s.at+1, wanted)
	}
}

// peek skips spaces and returns the next byte, or 0.
func (s *jsonScanner) peek() byte {
	for ; s.at < len(s.line); s.at++ {
		if c := s.line[s.at]; c != ' ' && c != '\t' {
			return c
		}
	}
	return 0
}

func (s *jsonScanner) token() jsonToken {
	c := s.peek()
	start := s.at
	switch s.fresh = false; {
	case c == '"':
		return jsonToken{c, s.quoted()}
	case c == '{' || c == '[':
		if s.at, s.depth, s.fresh = s.at+1, s.depth+1, true; s.depth > maxJSONDepth {
			s.fail("it is nested more than %d deep", maxJSONDepth)
		}
		return jsonToken{c, s.line[start : start+1]}
	}
	for s.at < len(s.line) && strings.IndexByte(",]} \t", s.line[s.at]) < 0 {
		s.at++
	}
	switch text := s.line[start:s.at]; {
	case text == "true" || text == "false":
		return jsonToken{'t', text}
	case isJSONNumber(text):
		return jsonToken{'0', text}
	case text != "null":
		s.at = start
		s.unexpected("a value")
	}
	return jsonToken{kind: 'n'}
}

func isJSONNumber(text string) bool {
	digits := func(text string) (rest string, ok bool) {
		rest = strings.TrimLeft(text, "0123456789")
		return rest, rest != text
	}
	text = strings.TrimPrefix(text, "-")
	rest, ok := digits(text)
	ok = ok && (text[0] != '0' || len(text)-len(rest) == 1)
	if ok && strings.HasPrefix(rest, ".") {
		rest, ok = digits(rest[1:])
	}
	if ok && len(rest) > 1 && rest[0]|0x20 == 'e' {
		if rest = rest[1:]; rest[0] == '+' || rest[0] == '-' {
			rest = rest[1:]
		}
		rest, ok = digits(rest)
	}
	return ok && rest == ""
}

func (s *jsonScanner) quoted() string {
	start, escaped := s.at, false
	for s.at++; s.at < len(s.line) && s.line[s.at] != '"' && s.line[s.at] >= ' '; s.at++ {
		if s.line[s.at] == '\\' {
			s.at, escaped = s.at+1, true
		}
	}
	if s.at >= len(s.line) || s.line[s.at] != '"' {
		s.unexpected("a closing quote")
		return ""
	}
	if s.at++; !escaped {
		return s.line[start+1 : s.at-1]
	}
	var text string
	if json.Unmarshal([]byte(s.line[start:s.at]), &text) != nil {
		s.fail("the string at character %d has a bad escape", start+1)
	}
	return text
}

// more reports whether another item comes before the closing bracket, which it consumes.
func (s *jsonScanner) more(closing byte) bool {
	c, fresh := s.peek(), s.fresh
	switch s.fresh = false; {
	case c == closing:
		s.at, s.depth = s.at+1, s.depth-1
		return false
	case fresh:
	case c == ',':
		s.at++
	default:
		s.unexpected("`,` or `" + string(closing) + "`")
	}
	return s.err == nil
}

// key reads a member's name and its colon.
func (s *jsonScanner) key() (name string) {
	if s.peek() != '"' {
		s.unexpected("a name in double quotes")
	} else if name = s.quoted(); s.peek() != ':' {
		s.unexpected("`:`")
	} else {
		s.at++
	}
	return name
}

// skip passes over the rest of the value that token began.
func (s *jsonScanner) skip(token jsonToken) {
	for token.kind == '{' && s.more('}') {
		s.key()
		s.skip(s.token())
	}
	for token.kind == '[' && s.more(']') {
		s.skip(s.token())
	}
}

var errNotAnObject = errors.New("it does not start with `{`")
