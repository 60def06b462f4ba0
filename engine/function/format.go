package function

import (
	"math"
	"strconv"
	"strings"

	"hivelab/engine/types"
)

var formatFunctions = []builtin{
	{
		name: "format_number", takes: "(numeric x, integer places) string | (numeric x, chars pattern) string",
		example: "format_number(1234567.891, 2)",
		about: "Prints a number with commas and some decimal places, or by a Java pattern such as '#,##0.00'. " +
			"Halves go to the even neighbour.",
		faults: bothNumbered,
		rare:   onDemand(formatNumber),
	},
	{
		name: "printf", takes: "(chars format, primitive value, ...) string | (chars format) string",
		example: "printf('%05d %s %.1f', 42, 'x', 2.55D)",
		about:   "Prints values by a Java format, with `%s`, `%d`, `%f`, `%e`, `%g`, `%x`, `%o`, `%b` and `%c`.", seesNulls: true,
		faults: bothNumbered,
		rare:   onDemand(printf),
	},
}

// numeral is a number's size as digits, with a point that may lie outside them.
type numeral struct {
	digits string // with no zero at the start
	whole  int    // how many come before the point
}

// numeralOf returns the digits of a finite number: for a double, the fewest that read back as it.
func numeralOf(v types.Value) (n numeral, negative bool) {
	w, scale := v.Wide(), v.Type.Scale()
	switch v.Type.Class() {
	case types.Ints:
		w = types.WideOf(v.Int())
	case types.Floats:
		w, scale = types.FloatDigits(v.Float())
	}
	digits := strings.TrimLeft(string(types.AppendDecimal(nil, w.Abs(), 0)), "0")
	return numeral{digits, (len(digits) - scale) * min(len(digits), 1)}, w.Hi < 0 ||
		v.Type.Class() == types.Floats && math.Signbit(v.Float())
}

// rounded keeps some decimal places, and rounds halves up or else to even.
func (n numeral) rounded(places int, toEven bool) numeral {
	keep := n.whole + places
	if keep < 0 {
		return numeral{}
	}
	if keep >= len(n.digits) {
		return n
	}
	kept, lost := n.digits[:keep], strings.TrimRight(n.digits[keep:], "0")
	if lost < "5" || lost == "5" && toEven && ("0" + kept)[keep]%2 == 0 {
		return numeral{kept, n.whole}
	}
	kept = strings.TrimRight(kept, "9")
	if kept == "" {
		return numeral{"1", n.whole + 1}
	}
	return numeral{kept[:len(kept)-1] + string(kept[len(kept)-1]+1), n.whole}
}

// plain prints with at least some digits before the point, in groups unless group is 0, and exactly places after it.
func (n numeral) plain(fewest, group, places int) string {
	var text []byte
	for at := min(n.whole-fewest, 0); at < n.whole+places; at++ {
		if at == n.whole {
			text = append(text, '.')
		} else if len(text) > 0 && at < n.whole && group > 0 && (n.whole-at)%group == 0 {
			text = append(text, ',')
		}
		if at >= 0 && at < len(n.digits) {
			text = append(text, n.digits[at])
		} else {
			text = append(text, '0')
		}
	}
	return string(text)
}

// mostPlaces is the most decimal places that Java prints for a double.
const mostPlaces = 340

func formatNumber(r *row) {
	var pattern string
	switch {
	case r.Params[1] == types.String && !r.isShortPattern(r.text(1)):
		return
	case r.Params[1] == types.String:
		pattern = r.text(1)
	case r.int(1) < 0:
		r.fail("`format_number` cannot print fewer than 0 decimal places.")
		return
	default:
		pattern = strings.TrimSuffix("#,##0."+strings.Repeat("0", int(min(r.int(1), mostPlaces))), ".")
	}
	value := r.value(0)
	positive, negativeForm, hasNegative := strings.Cut(pattern, ";")
	before, digits, after := splitNumberPattern(positive)
	whole, fraction, hasPoint := strings.Cut(digits, ".")
	if strings.ContainsAny(fraction, ".,") || strings.HasPrefix(after, "E0") {
		r.fail("hivelab cannot print by the pattern %s. It takes `#`, `0`, `,`, one `.`, `%%` and plain text.", quoted(pattern))
		return
	}
	if f := value.Float(); value.Type.Class() == types.Floats && (math.IsNaN(f) || math.IsInf(f, 0)) {
		r.setText(map[string]string{"NaN": "\ufffd", "Infinity": "∞", "-Infinity": "-∞"}[value.String()])
		return
	}
	n, negative := numeralOf(value)
	if value.Type.Class() == types.Floats && n.whole+len(fraction) == len(n.digits)-1 { // it may only print as a half
		n.digits = strings.Replace(strconv.FormatFloat(math.Abs(value.Float()), 'e', 40, 64), ".", "", 1)[:41]
	}
	if strings.Contains(before+after, "%") && n.digits != "" {
		n.whole += 2
	}
	n = n.rounded(len(fraction), true)
	group, fewest := (len(whole)-1-strings.LastIndexByte(whole, ','))%max(len(whole), 1), strings.Count(whole, "0")
	places := max(strings.Count(fraction, "0"), len(strings.TrimRight(n.digits, "0"))-n.whole)
	if !strings.Contains(digits, "0") && hasPoint || places == 0 {
		fewest = max(fewest, 1)
	}
	if negative && hasNegative {
		before, _, after = splitNumberPattern(negativeForm)
	} else if negative {
		before = "-" + before
	}
	r.setText(before + n.plain(fewest, group, places) + after)
}

func splitNumberPattern(pattern string) (before, digits, after string) {
	start := strings.IndexAny(pattern+"#", "#0,.")
	after = strings.TrimLeft(pattern[start:], "#0,.")
	return strings.ReplaceAll(pattern[:start], "'", ""), pattern[start : len(pattern)-len(after)], strings.ReplaceAll(after, "'", "")
}

// directive is one %[argument$][flags][width][.precision]verb of printf.
type directive struct {
	argument, width, precision int // -1 when not given
	flags                      string
	verb                       byte // 0 if the format ends first
}

//go:noinline
func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func readDirective(format string) (d directive, rest string) {
	span := func(characters string) string {
		taken := format[:len(format)-len(strings.TrimLeft(format, characters))]
		format = format[len(taken):]
		return taken
	}
	number := func() int {
		n, err := strconv.ParseInt(span("0123456789"), 10, 32)
		if err != nil {
			return -1
		}
		return int(n)
	}
	whole := format
	d.argument = number()
	if span("$") == "" {
		d.argument, format = -1, whole
	}
	d.flags, d.width, d.precision = span("-#+ 0,(<"), number(), -1
	if span(".") != "" {
		d.precision = number()
	}
	if format == "" {
		return d, ""
	}
	d.verb = format[0]
	return d, format[1:]
}

func printf(r *row) {
	printed, next, last := r.buffer(), 0, 0
	for format := r.text(0); format != "" && r.spend(stepsPerValue); {
		literal, rest, found := strings.Cut(format, "%")
		printed = append(printed, literal...)
		if !found {
			break
		}
		var d directive
		d, format = readDirective(rest)
		if at := strings.IndexByte("%n", d.verb); at >= 0 {
			printed = append(printed, "%\n"[at])
			continue
		}
		if d.argument > 0 {
			last = d.argument
		} else if !d.has("<") {
			next++
			last = next
		}
		written := quoted("%" + rest[:len(rest)-len(format)])
		if !r.has(last) {
			r.fail("`printf` has no value left for %s.", written)
		} else if r.roomFor(int64(max(d.width, d.precision))) {
			text, ok := d.print(r.value(last), r.rules)
			printed = r.appendText(printed, text)
			if !ok {
				r.fail("`printf` cannot print `%s` with %s.", r.Params[last], written)
			}
		}
	}
	r.setBuffer(printed)
	if r.isNull(0) {
		r.setNull()
	}
}

func (d directive) print(v types.Value, rules *types.Rules) (text string, ok bool) {
	switch verb, t := d.verb|0x20, v.Type; {
	case verb == 'b':
		text = strconv.FormatBool(!v.IsNull() && (t != types.Boolean || v.Bool()))
	case v.IsNull():
		text = "null"
	case verb == 's' && t.Kind == types.KindDecimal:
		text = types.Cast(v, types.Double, rules).Format(rules)
	case verb == 's':
		text = v.Format(rules)
	case verb == 'c' && t.IsInteger():
		text = string(rune(v.Int()))
	case t.IsNumeric() && strings.IndexByte([]string{"efg", "dxo"}[bit(t.IsInteger())], verb) >= 0:
		if t.Kind == types.KindDecimal {
			v = types.Cast(v, types.Double, rules)
		}
		text, d.precision = d.printNumber(v), -1
	default:
		return "", false
	}
	if d.precision >= 0 {
		text = text[:offsetOf(text, int64(d.precision))]
	}
	if d.verb < 'a' {
		text = upper(text)
	}
	padding := strings.Repeat(" ", max(d.width-characters(text), 0))
	if d.has("-") {
		return text + padding, d.width >= 0
	}
	return padding + text, true
}

func (d directive) printNumber(v types.Value) string {
	if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
		return v.String()
	}
	n, negative := numeralOf(v)
	places, group := d.precision, 3*int(bit(d.has(",")))
	if places < 0 {
		places = 6
	}
	var before, digits, after string
	switch verb := d.verb | 0x20; verb {
	case 'd':
		digits = n.plain(1, group, 0)
	case 'x', 'o':
		spare := types.SpareBits(v.Type.Kind)
		digits, negative = strconv.FormatUint(uint64(v.Int())<<spare>>spare, 8<<bit(verb == 'x')), false
		if d.has("#") {
			before = "0x"[:1+bit(verb == 'x')]
		}
	case 'f':
		digits = n.rounded(places, false).plain(1, group, places)
	default:
		places = max(places-int(bit(verb == 'g')), 0)
		n = n.rounded(places+1-n.whole, false)
		exponent := n.whole - min(len(n.digits), 1)
		if verb == 'g' && exponent >= -4 && exponent <= places {
			digits = n.plain(1, group, places-exponent)
		} else {
			digits = numeral{n.digits, 1}.plain(1, 0, places) + "e" + "+-"[bit(exponent < 0):][:1] +
				string(types.AppendPadded(nil, int64(max(exponent, -exponent)), 2))
		}
	}
	switch {
	case negative && d.has("("):
		before, after = "(", ")"
	case negative:
		before = "-"
	case d.has("+"):
		before = "+"
	case d.has(" "):
		before = " "
	}
	if d.has("0") {
		before += strings.Repeat("0", max(d.width-len(before+digits+after), 0))
	}
	return before + digits + after
}
