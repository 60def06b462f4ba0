package importer

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hivelab/engine/types"
	"hivelab/engine/words"
	"hivelab/parser/diag"
)

// column is a column of the files, or a part of a nested one.
type column struct {
	source string
	profile
	shape
	// declared is the type in an ORC or Parquet file.
	declared types.Type

	// What Plan settled.
	key, name string
	typ       types.Type
	offered   []types.Type
	// decimalComma and monthFirst choose the readings, and serial takes numbers for a spreadsheet's dates.
	decimalComma, monthFirst, serial bool
	// faithful is set if Hive reads every value as it is written.
	faithful bool
}

// settler chooses the columns' types.
type settler struct {
	options Options
	// What the files' other columns prove about the spelling of numbers and dates.
	decimal, dates string

	notes     notes
	faults    []string
	questions []Question
}

func newSettler(found *findings, options Options) *settler {
	s := &settler{options: options}
	var proofs [2][2]bool
	gather := func(c *column) {
		for i := range 2 {
			n, m := &c.numbers[i], &c.moments[i]
			proofs[0][i] = proofs[0][i] || n.misfits.count == 0 && n.codeLike == 0 && c.numbers[1-i].misfits.count > 0
			proofs[1][i] = proofs[1][i] || m.misfits.count == 0 && c.moments[1-i].misfits.count > 0
		}
	}
	for _, c := range found.columns {
		c.each(gather)
	}
	s.decimal, s.dates = proven(proofs[0], "point", "comma"), proven(proofs[1], "day-first", "month-first")
	// A comma that has no quotes around it cannot be part of a number, and JSON has only points.
	if s.decimal == "" && !proofs[0][1] && found.reading.Separator != ";" {
		s.decimal = "point if plain"
	}
	return s
}

func proven(proofs [2]bool, first, second string) string {
	return map[[2]bool]string{{true, false}: first, {false, true}: second}[proofs]
}

func (s *settler) ask(question Question) {
	if !slices.ContainsFunc(s.questions, func(q Question) bool { return q.Option == question.Option }) {
		s.questions = append(s.questions, question)
	}
}

func levelFor(surprising bool) diag.Level {
	if surprising {
		return diag.Warning
	}
	return diag.Info
}

// settle gives a column its type. label names it in notes, and wanted is the user's choice, if any.
func (s *settler) settle(c *column, label, wanted string) error {
	label, c.serial, c.faithful = words.Code(label), false, true
	var reading *fit
	var remark string
	switch {
	case c.declared != types.Void:
		c.offered = []types.Type{c.declared}
	case c.isNested():
		s.settleNested(c, label)
	default:
		reading, remark = s.offer(c, label)
	}
	if c.typ = c.offered[0]; wanted != "" {
		at := slices.IndexFunc(c.offered, func(t types.Type) bool { return strings.EqualFold(t.String(), wanted) })
		if at < 0 {
			return fmt.Errorf("%s cannot be `%s`. Its values allow %s.", label, wanted, words.List(typeNames(c.offered)))
		}
		c.typ = c.offered[at]
	}
	if c.typ == c.offered[0] && remark != "" && wanted == "" {
		s.notes.warn("%s", remark)
	}
	if c.typ == types.String && !c.isNested() {
		s.checkText(c, label)
	} else if reading != nil {
		s.describe(c, label, reading)
	}
	return nil
}

func typeNames(list []types.Type) (names []string) {
	for _, t := range list {
		names = append(names, t.String())
	}
	return names
}

// offer lists the types that suit a column, the best first, and returns the reading behind them.
func (s *settler) offer(c *column, label string) (reading *fit, remark string) {
	c.decimalComma = choose(&c.numbers[0].fit, &c.numbers[1].fit, s.options.Decimal, s.decimal, "comma")
	c.monthFirst = choose(&c.moments[0].fit, &c.moments[1].fit, s.options.Dates, s.dates, "month-first")
	numbers, moments := c.number(), c.moment()
	var typed []types.Type
	switch mostly := func(f *fit) bool { return !f.dead && 2*f.fits > c.count }; {
	case mostly(&c.booleans):
		reading, typed = &c.booleans, []types.Type{types.Boolean}
	case mostly(&moments.fit):
		if reading, typed = &moments.fit, []types.Type{types.Timestamp}; moments.times == 0 {
			typed = []types.Type{types.Date, types.Timestamp}
		}
	case mostly(&numbers.fit):
		reading, typed = &numbers.fit, numbers.types()
	}
	isNumber, asText := reading == &numbers.fit, true
	switch {
	case reading == nil:
	case reading.misfits.count > 0:
		// Leading zeros are a reason to be text, not a fault.
		if first := reading.misfits.first.value; !isNumber || first[0] != '0' || countDigits(first) < len(first) {
			remark = fmt.Sprintf("%s stays a string because of %s. As %s, such values would be NULL.", label, reading.misfits, typed[0])
		}
	case isNumber && numbers.codeLike == c.count, isNumber && numbers.scale == 0 && numbers.whole > types.MaxPrecision && numbers.respelt.count == 0:
	case isNumber && numbers.unit != "" && !strings.Contains(currencies, numbers.unit):
		remark = fmt.Sprintf("%s stays a string because its numbers have the unit %s. As %s, it would lose the unit.", label, words.Code(numbers.unit), typed[0])
	case c.inQuotes > 0 && reading != &moments.fit:
		remark = fmt.Sprintf("%s stays a string because its values are in quotes in the JSON. It could be %s.", label, typed[0])
	default:
		asText = false
	}
	if c.offered = slices.Concat(typed, []types.Type{types.String}); asText {
		c.offered = append([]types.Type{types.String}, typed...)
	} else if isNumber && numbers.fiveDigits == c.count && namesDate(c.name) {
		c.offered = append(c.offered, map[bool]types.Type{true: types.Date, false: types.Timestamp}[numbers.scale == 0])
		remark = fmt.Sprintf("%s may hold a spreadsheet's serial numbers for dates. As %s, they would be converted.", label, c.offered[len(c.offered)-1])
	}
	return reading, remark
}

// choose reports whether the second of two readings holds: the one that fits more, or else the one asked for or proven.
func choose(first, second *fit, asked, proven, secondName string) bool {
	if asked != "" && (first.fits != second.fits || first.respelt.count+second.respelt.count > 0) {
		chosen := map[bool]*fit{false: first, true: second}[asked == secondName]
		if chosen.misfits.count == 0 {
			return asked == secondName
		}
	}
	if first.fits != second.fits {
		return second.fits > first.fits
	}
	return asked == secondName || asked == "" && proven == secondName
}

func (c *column) number() *numberFit {
	if c.decimalComma {
		return &c.numbers[1]
	}
	return &c.numbers[0]
}

func (c *column) moment() *momentFit {
	if c.monthFirst {
		return &c.moments[1]
	}
	return &c.moments[0]
}

// types lists those that hold every number exactly, the most usual first.
func (f *numberFit) types() (list []types.Type) {
	exact := !f.onlyDouble && f.whole+f.scale <= types.MaxPrecision
	if exact && f.scale == 0 && !f.beyondInt {
		list = append(list, types.Int)
	}
	if exact && f.scale == 0 && !f.beyondBigInt {
		list = append(list, types.BigInt)
	}
	if !f.lossy || !exact {
		list = append(list, types.Double)
	}
	if exact {
		list = append(list, types.Decimal(min(max(f.whole, 10)+f.scale, types.MaxPrecision), f.scale))
	}
	return list
}

func namesDate(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool {
		return strings.HasSuffix(word, "date") || slices.Contains(strings.Fields("day dt at on time timestamp datetime datum created updated born"), word)
	})
}

// describe says how a column's values are converted, and asks where that is open.
func (s *settler) describe(c *column, label string, reading *fit) {
	numbers, moments := c.number(), c.moment()
	isNumber := reading == &numbers.fit
	if unclear := c.unclearNumbers; isNumber && unclear.count > 0 && c.numbers[0].fits == c.numbers[1].fits && s.options.Decimal == "" &&
		(s.decimal == "" || s.decimal == "point if plain" && numbers.respelt.count > 0 && strings.Contains(unclear.first.value, ",")) {
		as := func(comma bool) string {
			n, _ := parseNumber(unclear.first.value, comma, new([]byte))
			return n.plain
		}
		s.ask(Question{"decimal", fmt.Sprintf("In %s, %s can be read in two ways. Do the numbers have a decimal point or a decimal comma?", label, unclear.first),
			[]Answer{{"point", "Point: it is " + as(false)}, {"comma", "Comma: it is " + as(true)}}})
	}
	if unclear := c.unclearDates; reading == &moments.fit && unclear.count > 0 && c.moments[0].fits == c.moments[1].fits && s.options.Dates == "" && s.dates == "" {
		as := func(monthFirst bool) string {
			m, _ := parseMoment(unclear.first.value, monthFirst)
			return string(types.AppendDate(nil, types.DayOf(m.at)))
		}
		s.ask(Question{"dates", fmt.Sprintf("In %s, %s can be read in two ways. Does the day or the month come first?", label, unclear.first),
			[]Answer{{"day-first", "Day first: it is " + as(false)}, {"month-first", "Month first: it is " + as(true)}}})
	}

	c.serial = isNumber && c.typ.IsTime()
	switch example := reading.respelt.first.value; {
	case reading.respelt.count > 0:
		c.faithful = false
		s.notes.inform("In %s, %s is read as %s.", label, words.Code(example), words.Code(string(c.appendValue(nil, example, "NULL"))))
	case c.serial, c.typ == types.Timestamp && moments.times < moments.fits, reading.misfits.count > 0, c.missing.count > 0 && c.typ == types.Double:
		c.faithful = false
	}
	if !c.faithful {
		s.faults = append(s.faults, label)
	}
	for _, lost := range []occurrences{c.missing, reading.misfits} {
		if lost.count > 0 {
			s.notes.add(levelFor(lost.first.value[0] == '#' || lost == reading.misfits), "In %s, NULL stands for %s.", label, lost)
		}
	}
	if reading == &moments.fit && moments.zoned {
		s.notes.inform("Hive's timestamps have no zone, so the times in %s are given in UTC.", label)
	}
	if reading == &moments.fit && moments.shortYear {
		s.notes.warn("%s has two-digit years, which are taken to lie between 1970 and 2069.", label)
	}
}

// checkText points out values that look alike, but that Hive would group and partition apart.
func (s *settler) checkText(c *column, label string) {
	seen := map[string]string{}
	for _, value := range slices.Sorted(maps.Keys(c.distinct)) {
		if strings.Contains(value, "\u00a0") {
			s.notes.warn("In %s, %s has a no-break space, which a typed space does not match.", label, words.Code(value))
			return
		} else if strings.TrimSpace(value) != value {
			s.notes.warn("In %s, %s has spaces around it inside its quotes. They are kept.", label, words.Code(value))
			return
		}
		folded := strings.TrimRight(strings.Map(func(r rune) rune { return unicode.ToLower(narrow(r)) }, value), ".")
		if other, alike := seen[folded]; alike && len(c.distinct) <= maxDistinct {
			s.notes.warn("%s holds both %s and %s, which Hive tells apart.", label, words.Code(other), words.Code(value))
			return
		}
		seen[folded] = value
	}
}

// appendValue appends a cell as Hive reads the column's type, or null if it is not of that type.
func (c *column) appendValue(out []byte, text, null string) []byte {
	var at types.Wide
	switch {
	case c.typ == types.Boolean && isBoolean(text):
		return strconv.AppendBool(out, len(text) == len("true"))
	case c.typ.IsNumeric() || c.serial:
		n, ok := parseNumber(text, c.decimalComma, &c.scratch)
		if !ok || n.unit != "" && n.unit != c.number().unit {
			return append(out, null...)
		} else if !c.serial {
			return append(out, n.plain...)
		}
		days, _ := strconv.ParseFloat(n.plain, 64)
		at.Hi = int64(math.Round((days + serialEpoch) * types.SecondsPerDay))
	default:
		m, ok := parseMoment(text, c.monthFirst)
		if at = m.at; !ok || !c.typ.IsTime() {
			return append(out, null...)
		}
	}
	if c.typ == types.Date {
		return types.AppendDate(out, types.DayOf(at))
	}
	return types.AppendTimestamp(out, at)
}
