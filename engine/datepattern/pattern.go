// Package datepattern prints and reads times by Java's patterns, such as "yyyy-MM-dd HH:mm:ss".
//
// Functions have two dialects. Hive 2 and 3 use SimpleDateFormat, which reads leniently: fields roll over and
// text after the last is ignored. Hive 4 uses DateTimeFormatter, which is strict and gives some letters
// other meanings. Names are English, and weeks start on Sunday, as in the US locale. The fields of a text file
// are read by DateTimeFormatter in Hive 4, and before that by a third dialect, Joda-Time's.
package datepattern

import (
	"fmt"
	"strings"
	"time"

	"hivelab/engine/types"
	"hivelab/parser/stack"
)

// Pattern is a compiled pattern.
type Pattern struct {
	parts  []part
	strict bool
	// field is set for a pattern of timestamp.formats, which is Joda-Time's unless it is strict.
	field bool
}

// part is a run of one letter, or literal text when letter is 0.
type part struct {
	letter byte
	count  int
	text   string
	// isNumber is set for the runs that stand for digits.
	isNumber bool
}

// longestRuns lists the letters that DateTimeFormatter knows, each with the longest run it allows.
const longestRuns = "G5 y9 u9 Y9 Q5 q5 M5 L5 w2 W1 d2 D3 F1 E5 e5 c5 a1 h2 H2 k2 K2 m2 s2 S9 n9 V2 z4 Z5 X5 x5"

// Compile reads a pattern of DateTimeFormatter if strict is set, and else of SimpleDateFormat.
func Compile(pattern string, strict bool) (*Pattern, error) {
	return (&Pattern{strict: strict}).compile(pattern)
}

func (p *Pattern) compile(pattern string) (*Pattern, error) {
	for pattern != "" {
		c := pattern[0]
		next := part{text: pattern[:1]}
		stack.Poll()
		switch {
		case strings.HasPrefix(pattern, "''"):
			pattern = pattern[1:]
		case c == '\'':
			end := closingQuote(pattern[1:])
			if end < 0 {
				return nil, fmt.Errorf("a quote is not closed")
			}
			next.text, pattern = strings.ReplaceAll(pattern[1:1+end], "''", "'"), pattern[1+end:]
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			length := len(pattern) - len(strings.TrimLeft(pattern, next.text))
			next = part{letter: c, count: length}
			if !p.knows(next) {
				return nil, fmt.Errorf("`%s` stands for nothing", pattern[:length])
			}
			next.isNumber = strings.IndexByte("yYuwWdDFhHkKmsSn", c) >= 0 || strings.IndexByte("MLQqec", c) >= 0 && length <= 2
			next.isNumber = next.isNumber || p.isJoda() && strings.IndexByte("xCe", c) >= 0
			pattern = pattern[length-1:]
		case p.strict && strings.IndexByte("#{}", c) >= 0:
			return nil, fmt.Errorf("`%c` must be in quotes", c)
		case p.strict && (c == '[' || c == ']'):
			next = part{letter: c}
		}
		p.parts, pattern = append(p.parts, next), pattern[1:]
	}
	return p, nil
}

// closingQuote returns the place of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], "''") {
			i++
		} else if text[i] == '\'' {
			return i
		}
	}
	return -1
}

func (p *Pattern) knows(run part) bool {
	if p.isJoda() {
		return strings.IndexByte("GCYxweEyDMdaKhHkmsSzZ", run.letter) >= 0
	}
	if !p.strict {
		return strings.IndexByte("GyYMLwWDdFEuaHkKhmsSzZ", run.letter) >= 0 || run.letter == 'X' && run.count <= 3
	}
	at := strings.IndexByte(longestRuns, run.letter)
	return at >= 0 && run.count <= int(longestRuns[at+1]-'0')
}

func (p *Pattern) isYear(run part) bool {
	return run.letter == 'y' || run.letter == 'Y' || run.letter == 'u' && p.strict
}

// moment is a time with its date worked out once.
type moment struct {
	time.Time
	year, day int
	month     time.Month
}

// Append prints a time.
func (p *Pattern) Append(dst []byte, instant time.Time) []byte {
	t := &moment{Time: instant}
	t.year, t.month, t.day = instant.Date()
	for _, run := range p.parts {
		switch {
		case run.count == 0:
			dst = append(dst, run.text...)
		case !run.isNumber:
			dst = p.appendWord(dst, run, t)
		case p.isYear(run) && run.count == 2:
			_, year := types.FloorDiv(int64(p.number(run, t)), 100)
			dst = types.AppendPadded(dst, year, 2)
		default:
			n := int64(p.number(run, t))
			if n < 0 {
				dst = append(dst, '-')
			} else if p.strict && p.isYear(run) && run.count >= 4 && n >= types.Pow10(run.count) {
				dst = append(dst, '+')
			}
			dst = types.AppendPadded(dst, max(n, -n), run.count)
		}
	}
	return dst
}

// saturday returns the last day of t's week, which decides the year that the week belongs to.
func saturday(t time.Time) time.Time { return t.AddDate(0, 0, int(time.Saturday-t.Weekday())) }

func (p *Pattern) number(run part, t *moment) int {
	switch run.letter {
	case 'y':
		return max(t.year, 1-t.year)
	case 'Y':
		return saturday(t.Time).Year()
	case 'u':
		if p.strict {
			return t.year
		}
		return (int(t.Weekday())+6)%7 + 1
	case 'Q', 'q':
		return (int(t.month) + 2) / 3
	case 'M', 'L':
		return int(t.month)
	case 'w':
		return (saturday(t.Time).YearDay() + 6) / 7
	case 'W':
		return (t.day + 12 - int(t.Weekday())) / 7
	case 'd':
		return t.day
	case 'D':
		return t.YearDay()
	case 'F':
		if p.strict {
			return (t.day-1)%7 + 1
		}
		return (t.day + 6) / 7
	case 'e', 'c':
		return int(t.Weekday()) + 1
	case 'H':
		return t.Hour()
	case 'k':
		return (t.Hour()+23)%24 + 1
	case 'K':
		return t.Hour() % 12
	case 'h':
		return (t.Hour()+11)%12 + 1
	case 'm':
		return t.Minute()
	case 's':
		return t.Second()
	case 'S':
		if p.strict {
			return t.Nanosecond() / int(types.Pow10(9-run.count))
		}
		return t.Nanosecond() / 1e6
	}
	return t.Nanosecond()
}

func (p *Pattern) appendWord(dst []byte, run part, t *moment) []byte {
	var word string
	switch run.letter {
	case 'G':
		if t.year < 1 {
			return append(dst, "BC"...)
		}
		return append(dst, "AD"...)
	case 'a':
		return t.AppendFormat(dst, "PM")
	case 'Q', 'q':
		return types.AppendInt(append(dst, 'Q'), int64(p.number(run, t)))
	case 'V':
		return append(dst, t.Location().String()...)
	case 'z':
		return t.AppendFormat(dst, "MST")
	case 'Z':
		return t.AppendFormat(dst, "-0700")
	case 'X':
		return t.AppendFormat(dst, []string{"Z07", "Z0700", "Z07:00", "Z0700", "Z07:00"}[run.count-1])
	case 'x':
		return t.AppendFormat(dst, []string{"-07", "-0700", "-07:00", "-0700", "-07:00"}[run.count-1])
	case 'M', 'L':
		word = t.month.String()
	default:
		word = t.Weekday().String()
	}
	switch {
	case run.count <= 3:
		word = word[:3]
	case run.count == 5 && p.strict:
		word = word[:1]
	}
	return append(dst, word...)
}
