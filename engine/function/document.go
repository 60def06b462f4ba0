package function

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/types"
	"hivelab/parser/stack"
)

var documentFunctions = []builtin{
	{
		name: "get_json_object", takes: "(string json, string path) string", example: `get_json_object('{"a":[{"b":7}]}', '$.a[0].b')`,
		about: "Picks from JSON text by a path of `$`, `.key`, `[n]` and `[*]`. NULL if the text is not JSON or the path leads nowhere.",
		rare:  onDemand(func(r *row) { r.setTextIf(followPath(readJSON(r.text(0)), r.text(1)).text(r.rules)) }),
	},
	{
		name: "parse_url", takes: "(string url, string part, [string key]) string",
		example: "parse_url('https://example.org/a?k=v', 'QUERY', 'k')",
		about: "One part of a URL: 'PROTOCOL', 'AUTHORITY', 'USERINFO', 'HOST', 'PATH', 'QUERY', 'FILE' or 'REF'. " +
			"A key picks one parameter of the query.",
		rare: onDemand(func(r *row) {
			if part := r.text(1); r.has(2) {
				r.setTextIf(urlPart(r.text(0), part+":"+r.text(2)))
			} else {
				r.setTextIf(urlPart(r.text(0), strings.ReplaceAll(part, ":", "")))
			}
		}),
	},
}

// jsonValue is the text of one valid JSON value, or empty for none. Its parts are found only when asked for.
type jsonValue string

// readJSON returns the object or array with which text starts. Like Hive, it ignores what follows, and
// allows control characters in strings and a backslash before any character.
func readJSON(text string) jsonValue {
	text = strings.TrimLeft(text, jsonSpace)
	if text == "" || text[0] != '{' && text[0] != '[' {
		return ""
	}
	text = text[:jsonEnd(text)]
	if isJSON(text) {
		return jsonValue(text)
	}
	var strict []byte
	for inString, i := false, 0; i < len(text); i++ {
		stack.Poll()
		c := text[i]
		if inString && c == '\\' && i+1 < len(text) {
			i++
			c = text[i]
			if strings.IndexByte(`"\/bfnrtu`, c) >= 0 {
				strict = append(strict, '\\', c)
				continue
			}
		}
		inString = inString != (c == '"')
		if inString && c < ' ' {
			escaped := types.AppendQuoted(nil, string(c))
			strict = append(strict, escaped[1:len(escaped)-1]...)
		} else {
			strict = append(strict, c)
		}
	}
	if !isJSON(types.View(strict)) {
		return ""
	}
	return jsonValue(strict)
}

// isJSON is json.Valid for one object or array, which a cancel can end.
func isJSON(text string) bool {
	if len(text) <= 1024*stack.PieceBytes {
		return json.Valid([]byte(text))
	}
	budget.MustFit(3 * int64(len(text)))
	var nowhere *struct{} // which the decoder objects to only after it has checked the text
	_, isWhole := errors.AsType[*json.InvalidUnmarshalError](json.NewDecoder(stack.Polling(strings.NewReader(text))).Decode(nowhere))
	return isWhole
}

const jsonSpace = " \t\r\n"

// jsonEnd returns the length of the value with which text starts.
func jsonEnd(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		if i%256 == 255 {
			stack.Poll()
		}
		switch c := text[i]; {
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
			continue
		case depth == 0 && (c == ',' || c == '}' || c == ']' || c <= ' '):
			return i
		case c == '}' || c == ']':
			depth--
		default:
			continue
		}
		if depth == 0 {
			return min(i+1, len(text))
		}
	}
	return len(text)
}

func (v jsonValue) is(opener byte) bool { return v != "" && v[0] == opener }

// parts returns the elements of an array, or the keys and values of an object in turn.
func (v jsonValue) parts() (parts []jsonValue) {
	for rest := string(v[1 : len(v)-1]); ; {
		stack.Poll()
		rest = strings.TrimLeft(rest, jsonSpace+",:")
		if rest == "" {
			return parts
		}
		end := jsonEnd(rest)
		parts, rest = withMore(parts, jsonValue(rest[:end])), rest[end:]
	}
}

// withMore is append that asks the budget first.
func withMore(values []jsonValue, more ...jsonValue) []jsonValue {
	if count := len(values) + len(more); count > cap(values) {
		const bytesPerValue = 16
		budget.MustFit(4 * bytesPerValue * int64(count))
		values = slices.Grow(values, count)
	}
	return append(values, more...)
}

func (v jsonValue) unquoted() (s string) {
	if !strings.Contains(string(v), `\`) {
		return string(v[1 : len(v)-1])
	}
	_ = json.Unmarshal([]byte(v), &s) // it is valid
	return s
}

func memberOf(pairs []jsonValue, key string) (found jsonValue) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		stack.Poll()
		if pairs[0].unquoted() == key {
			found = pairs[1]
		}
	}
	return found
}

func jsonArray(elements []jsonValue) jsonValue {
	if len(elements) == 0 {
		return ""
	}
	var joined []byte
	for _, element := range elements {
		stack.Poll()
		joined = append(append(joined, ','), element...)
	}
	joined[0] = '['
	return jsonValue(append(joined, ']'))
}

// member returns an object's value for a key. For an array it gathers those of its objects.
func (v jsonValue) member(key string) jsonValue {
	if v.is('{') {
		return memberOf(v.parts(), key)
	}
	if !v.is('[') {
		return ""
	}
	var gathered []jsonValue
	for _, element := range v.parts() {
		if !element.is('{') {
			continue
		}
		if found := element.member(key); found.is('[') {
			gathered = withMore(gathered, found.parts()...)
		} else if found != "" && found != "null" {
			gathered = withMore(gathered, found)
		}
	}
	return jsonArray(gathered)
}

// indexed applies subscripts such as "[0][*]". Several results come back as an array.
func (v jsonValue) indexed(subscripts string) jsonValue {
	reached := []jsonValue{v}
	for _, subscript := range strings.Split(subscripts, "[")[1:] {
		subscript, _, closed := strings.Cut(subscript, "]")
		n, err := strconv.ParseUint(subscript, 10, 31)
		if !closed || err != nil && subscript != "*" {
			continue
		}
		var next []jsonValue
		for _, array := range reached {
			if !array.is('[') {
				continue
			}
			if elements := array.parts(); err != nil {
				next = withMore(next, elements...)
			} else if int(n) < len(elements) {
				next = append(next, elements[n])
			}
		}
		reached = next
	}
	if len(reached) == 1 {
		return reached[0]
	}
	return jsonArray(reached)
}

func followPath(v jsonValue, path string) jsonValue {
	path, rooted := strings.CutPrefix(path, "$")
	switch {
	case rooted && path == "":
		return v
	case !rooted || path[0] != '.' && path[0] != '[':
		return ""
	}
	path = strings.TrimPrefix(path, ".")
	fromArray := strings.HasPrefix(path, "[")
	if fromArray != v.is('[') {
		return ""
	}
	for step := range strings.SplitSeq(path, ".") {
		rest := strings.TrimLeftFunc(step, func(c rune) bool { return isWordCharacter(c) || strings.ContainsRune("-:"+jsonSpace, c) })
		if key := step[:len(step)-len(rest)]; key != "" {
			v = v.member(key)
		} else if !fromArray {
			return ""
		}
		fromArray = false
		if rest != "" {
			v = v.indexed(rest)
		}
	}
	return v
}

func isWordCharacter(c rune) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_'
}

// text returns a string's contents, or any other value as Hive writes it again.
func (v jsonValue) text(rules *types.Rules) (string, bool) {
	if v.is('"') {
		return v.unquoted(), true
	}
	var compact []byte
	for rest := string(v); rest != ""; {
		stack.Poll()
		token := rest[:1]
		if strings.IndexByte("{}[],:"+jsonSpace, rest[0]) < 0 {
			token = rest[:jsonEnd(rest)]
		}
		switch rest = rest[len(token):]; {
		case token[0] <= ' ':
		case token[0] == '"':
			compact = types.AppendQuoted(compact, jsonValue(token).unquoted())
		case token[0] <= '9' && strings.ContainsAny(token, ".eE"):
			f, _ := types.ParseFloat(token, types.KindDouble)
			compact = types.AppendDouble(compact, f, rules)
		case token == "-0":
			compact = append(compact, '0')
		default:
			compact = append(compact, token...)
		}
	}
	return string(compact), v != "" && v != "null"
}

func jsonFields(text string, rules *types.Rules) func(key string) (string, bool) {
	var pairs []jsonValue
	if object := readJSON(text); object.is('{') {
		pairs = object.parts()
	}
	return func(key string) (string, bool) { return memberOf(pairs, key).text(rules) }
}

func urlFields(url string, _ *types.Rules) func(part string) (string, bool) {
	return func(part string) (string, bool) { return urlPart(url, part) }
}

// urlPart cuts a URL as Java does, which decodes nothing and knows few protocols.
func urlPart(url, part string) (string, bool) {
	protocol, rest, _ := strings.Cut(strings.TrimSpace(url), ":")
	protocol = strings.ToLower(protocol[:min(len(protocol), len("mailto")+1)]) // no longer one is known
	rest, ref, hasRef := strings.Cut(rest, "#")
	path, query, hasQuery := strings.Cut(rest, "?")
	authority := ""
	afterSlashes, hasAuthority := strings.CutPrefix(path, "//")
	if hasAuthority {
		authority, _, _ = strings.Cut(afterSlashes, "/")
		path = afterSlashes[len(authority):]
	}
	user, host, hasUser := strings.Cut(authority, "@")
	if !hasUser {
		host = user
	} else if strings.Contains(host, "@") {
		host, hasUser = "", false
	}
	bracketed := strings.LastIndexByte(host, ']') + 1
	name, port, _ := strings.Cut(host[bracketed:], ":")
	if _, err := strconv.ParseUint("0"+port, 10, 31); err != nil ||
		!slices.Contains([]string{"http", "https", "ftp", "file", "mailto"}, protocol) {
		return "", false
	}
	switch part {
	case "PROTOCOL":
		return protocol, true
	case "AUTHORITY":
		return authority, hasAuthority
	case "USERINFO":
		return user, hasUser
	case "HOST":
		return host[:bracketed] + name, true
	case "PATH":
		return path, true
	case "QUERY":
		return query, hasQuery
	case "FILE":
		return path + rest[strings.IndexByte(rest+"?", '?'):], true
	case "REF":
		return ref, hasRef
	}
	if key, ok := strings.CutPrefix(part, "QUERY:"); ok {
		for parameter := range strings.SplitSeq(query, "&") {
			if value, ok := strings.CutPrefix(parameter, key+"="); ok {
				return value, true
			}
		}
	}
	return "", false
}
