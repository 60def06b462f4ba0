package types

import (
	"math"
	"strings"
)

func appendYearMonth(dst []byte, months int64) []byte {
	if months < 0 {
		dst, months = append(dst, '-'), -months
	}
	return AppendInt(append(AppendInt(dst, months/12), '-'), months%12)
}

func appendDayTime(dst []byte, interval Wide) []byte {
	if interval.Hi < 0 {
		dst, interval = append(dst, '-'), Moment(-interval.Hi, -int64(interval.Lo))
	}
	dst = appendClock(AppendInt(dst, interval.Hi/SecondsPerDay), interval.Hi%SecondsPerDay)
	return AppendPadded(append(dst, '.'), int64(interval.Lo), 9)
}

// IntervalType returns the type of an interval in a unit such as "day" or "year to month".
func IntervalType(unit string) Type {
	if strings.HasPrefix(unit, "year") || unit == "month" {
		return YearMonth
	}
	return DayTime
}

// ParseInterval reads the text of an interval. unit is "year", "month", "day", "hour", "minute",
// "second", "year to month" or "day to second".
func ParseInterval(text, unit string) (Value, bool) {
	negative, text := cutSign(trimControls(text))
	s := scanner{rest: text, ok: true}
	whole, nanos := s.number(1, 18), int64(0)
	s.check(whole <= math.MaxInt32)
	switch unit {
	case "year":
		whole *= 12
	case "year to month":
		whole = whole*12 + s.field('-', 11)
	case "day":
		whole *= SecondsPerDay
	case "hour":
		whole *= 3600
	case "minute":
		whole *= 60
	case "second":
		nanos = s.fraction(true)
	case "day to second":
		whole = whole*SecondsPerDay + s.field(' ', 23)*3600 + s.field(':', 59)*60 + s.field(':', 59)
		nanos = s.fraction(true)
	}
	if negative {
		whole, nanos = -whole, -nanos
	}
	switch t := IntervalType(unit); {
	case !s.done():
		return Null(t), false
	case t == YearMonth:
		return IntValue(t, int64(int32(whole))), true
	}
	return WideValue(DayTime, Moment(whole, nanos)), true
}
