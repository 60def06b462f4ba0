package types

import "strings"

// scanner reads the numbers and marks of a date. After a mismatch ok stays false.
type scanner struct {
	rest string
	ok   bool
}

func (s *scanner) check(holds bool) { s.ok = s.ok && holds }

func (s *scanner) done() bool { return s.ok && s.rest == "" }

func (s *scanner) take(mark byte) bool {
	if s.rest == "" || s.rest[0] != mark {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

//go:noinline
func (s *scanner) number(fewest, most int) (n int64) {
	i := 0
	for ; i < most && i < len(s.rest) && isDigit(s.rest[i]); i++ {
		n = n*10 + int64(s.rest[i]-'0')
	}
	s.rest = s.rest[i:]
	s.check(i >= fewest)
	return n
}

// field reads a mark and then one or two digits.
func (s *scanner) field(mark byte, largest int64) int64 {
	s.check(s.take(mark))
	n := s.number(1, 2)
	s.check(n <= largest)
	return n
}

// fraction reads any point and up to nine digits as nanoseconds. With cut it drops further digits.
func (s *scanner) fraction(cut bool) int64 {
	if !s.take('.') {
		return 0
	}
	before := len(s.rest)
	nanos := s.number(1, 9)
	nanos *= Pow10(9 - before + len(s.rest))
	if cut {
		s.rest = strings.TrimLeft(s.rest, "0123456789")
	}
	return nanos
}

func (s *scanner) date(reading DateReading) int64 {
	var year int64
	switch {
	case reading == JDBCDates:
		year = s.number(4, 4)
	case s.take('-'):
		year = -s.number(1, 6)
	case reading == StrictDates:
		year = s.number(1, 4)
	default:
		year = s.number(1, 6)
	}
	month, day := s.field('-', 99), s.field('-', 99)
	s.check(reading == LenientDates || month >= 1 && month <= 12 && day >= 1 && day <= 31)
	s.check(reading != StrictDates || day <= DaysInMonth(year, month))
	return Days(year, month, day)
}

// timestamp reads a date and a time of day. With cut it drops what is finer than a nanosecond.
func (s *scanner) timestamp(reading DateReading, cut bool) Wide {
	seconds := s.date(reading) * SecondsPerDay
	mark, lastHour, lastMinute := byte(' '), int64(99), int64(99)
	iso := reading != JDBCDates && strings.HasPrefix(s.rest, "T")
	if iso {
		mark = 'T'
	}
	if iso || reading == StrictDates {
		lastHour, lastMinute = 23, 59
	}
	seconds += s.field(mark, lastHour)*3600 + s.field(':', lastMinute)*60
	if iso && !strings.HasPrefix(s.rest, ":") {
		return Wide{Hi: seconds}
	}
	seconds += s.field(':', lastMinute)
	return Wide{seconds, uint64(s.fraction(cut))}
}

// plainDate reads the usual yyyy-MM-dd of a date that exists, which every version reads alike.
func plainDate(s string) (days int64, ok bool) {
	if len(s) < 10 || s[4] != '-' || s[7] != '-' {
		return 0, false
	}
	century, year, month, day := twoDigits(s[0], s[1]), twoDigits(s[2], s[3]), twoDigits(s[5], s[6]), twoDigits(s[8], s[9])
	if century|year < 0 || month < 1 || month > 12 || day < 1 || day > int64("\x1f\x1c\x1f\x1e\x1f\x1e\x1f\x1f\x1e\x1f\x1e\x1f"[month-1]) {
		return 0, false
	}
	return Days(century*100+year, month, day), true
}

// twoDigits returns the number that two bytes spell, or -1.
func twoDigits(tens, ones byte) int64 {
	if tens-'0' > 9 || ones-'0' > 9 {
		return -1
	}
	return int64(tens-'0')*10 + int64(ones-'0')
}

// ParseDate reads a date as a text file's field or a DATE literal.
func ParseDate(text string, rules *Rules) (days int64, ok bool) {
	if days, ok = plainDate(text); ok && len(text) == 10 {
		return days, true
	}
	if rules.Dates != JDBCDates {
		text = trimControls(text)
	}
	s := scanner{text, true}
	days = s.date(rules.Dates)
	switch {
	case s.rest == "":
	case rules.Dates == JDBCDates:
		return 0, false
	case rules.Dates == LenientDates:
		s.check(s.rest[0] == ' ')
	default:
		s.check(!isDigit(s.rest[0]))
	}
	return days, s.ok
}

// ParseTimestamp reads a timestamp as a text file's field, which needs a time of day.
func ParseTimestamp(text string, rules *Rules) (Wide, bool) {
	if days, ok := plainDate(text); ok && len(text) == 19 && text[10] == ' ' && text[13] == ':' && text[16] == ':' {
		h, m, s := twoDigits(text[11], text[12]), twoDigits(text[14], text[15]), twoDigits(text[17], text[18])
		if h|m|s >= 0 && h < 24 && m < 60 && s < 60 {
			return Wide{Hi: days*SecondsPerDay + h*3600 + m*60 + s}, true
		}
	}
	s := scanner{trimControls(text), true}
	timestamp := s.timestamp(rules.Dates, false)
	return timestamp, s.done()
}

// TextToTimestamp reads text as CAST does, which takes more forms than ParseTimestamp.
func TextToTimestamp(text string, rules *Rules) (Wide, bool) {
	if days, ok := plainDate(text); ok && len(text) == 10 {
		return Wide{Hi: days * SecondsPerDay}, true
	}
	text = trimControls(text)
	s := scanner{text, true}
	timestamp := s.timestamp(rules.Dates, true)
	if s.done() || s.ok && rules.Dates != JDBCDates && isZone(s.rest) && text[10] == ' ' {
		return timestamp, true // a zone is dropped, not applied
	}
	days, ok := ParseDate(text, rules)
	return Wide{Hi: days * SecondsPerDay}, ok
}

func isZone(text string) bool {
	text = strings.TrimPrefix(text, " ")
	if text == "Z" || text == "UTC" || text == "GMT" || strings.Contains(text, "/") {
		return true
	}
	s := scanner{strings.TrimPrefix(strings.TrimPrefix(text, "UTC"), "GMT"), true}
	s.check(s.take('+') || s.take('-'))
	s.number(1, 2)
	s.field(':', 59)
	return s.done()
}

// TextToDate reads text as CAST does.
func TextToDate(text string, rules *Rules) (days int64, ok bool) {
	if days, ok = ParseDate(text, rules); ok {
		return days, true
	}
	timestamp, ok := TextToTimestamp(text, rules)
	return DayOf(timestamp), ok
}
