package importer

import (
	"maps"
	"slices"
	"strings"

	"hivelab/engine/types"
)

// maxDistinct is how many different values a column may have and still be proposed for partitioning.
const maxDistinct = 1000

// profile sums up a column's values under every way of reading them.
type profile struct {
	// count leaves out empty cells, nulls and words for a missing value.
	count, nulls int64
	missing      occurrences
	// distinct no longer grows past maxDistinct. Until then each value is read once, and again with its repeats at the end.
	distinct map[string]*spot

	booleans fit
	numbers  [2]numberFit // with a decimal point, and with a comma
	moments  [2]momentFit // day first, and month first
	// The values that the two readings of a number, and of a date, differ on.
	unclearNumbers, unclearDates occurrences
	scratch                      []byte
}

// fit is how well one reading suits the values.
type fit struct {
	fits    int64
	misfits occurrences
	// respelt are values that fit, but that Hive would not read as they are.
	respelt occurrences
	// dead is set once so many values failed that the reading is no longer tried.
	dead     bool
	failures int64
}

func (f *fit) record(at *spot, fits, plain bool) {
	if !fits {
		f.misfits.add(at)
		f.failures++
		f.dead = f.dead || f.failures > 20+f.fits/10
	} else if f.fits += 1 + at.repeats; !plain {
		f.respelt.add(at)
	}
}

type numberFit struct {
	fit
	whole, scale                               int
	unit                                       string
	beyondInt, beyondBigInt, lossy, onlyDouble bool
	codeLike, fiveDigits                       int64
}

type momentFit struct {
	fit
	times            int64
	zoned, shortYear bool
	ordered          bool
}

func isBoolean(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// isMissing knows what programs and spreadsheets write for no value. Among text, these are text.
func isMissing(text string) bool {
	switch text {
	case "NULL", "null", "Null", "NA", "N/A", "n/a", "NaN", "nan", "None", "-", "?", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!":
		return true
	}
	return false
}

func (p *profile) add(at *spot) {
	text := at.value
	switch text {
	case "":
		return
	case `\N`:
		p.nulls++
		return
	}
	if len(p.distinct) <= maxDistinct {
		if known := p.distinct[text]; known != nil {
			known.repeats++
			return
		} else if p.distinct == nil {
			p.distinct = map[string]*spot{}
		}
		p.distinct[text] = new(*at)
	}
	p.read(at)
}

// finish counts the repeats that add put off.
func (p *profile) finish() {
	for _, first := range slices.SortedFunc(maps.Values(p.distinct), func(a, b *spot) int { return strings.Compare(a.value, b.value) }) {
		if first.repeats > 0 {
			first.repeats--
			p.read(first)
		}
	}
}

func (p *profile) read(at *spot) {
	text := at.value
	if !isDigit(text[0]) && isMissing(text) {
		p.missing.add(at)
		return
	}
	if p.count += 1 + at.repeats; !p.booleans.dead {
		p.booleans.record(at, isBoolean(text), true)
	}
	if !p.numbers[0].dead || !p.numbers[1].dead {
		p.addNumber(at)
	}
	if !p.moments[0].dead || !p.moments[1].dead {
		p.addMoment(at)
	}
}

func (p *profile) addNumber(at *spot) {
	point, comma := &p.numbers[0], &p.numbers[1]
	withPoint, fitsPoint := parsePlain(at.value)
	if fitsPoint && len(at.value) == withPoint.whole {
		point.add(at, &withPoint, true)
		comma.add(at, &withPoint, true)
		return
	}
	if !fitsPoint && !point.dead {
		withPoint, fitsPoint = parseNumber(at.value, false, &p.scratch)
	}
	if point.add(at, &withPoint, fitsPoint); !comma.dead {
		withComma, fitsComma := parseNumber(at.value, true, &p.scratch)
		if comma.add(at, &withComma, fitsComma); fitsPoint && fitsComma && withComma.whole != withPoint.whole {
			p.unclearNumbers.add(at)
		}
	}
}

func (f *numberFit) add(at *spot, n *number, fits bool) {
	if fits && n.unit != "" {
		if f.unit == "" {
			f.unit = n.unit
		}
		fits = f.unit == n.unit
	}
	if f.record(at, fits, n.plain == at.value); !fits {
		return
	}
	f.whole, f.scale, f.onlyDouble = max(f.whole, n.whole), max(f.scale, n.scale), f.onlyDouble || n.onlyDouble
	if n.whole+n.scale > 9 {
		f.beyondInt, f.beyondBigInt = f.beyondInt || n.exceeds(types.KindInt), f.beyondBigInt || n.whole > 18 && n.exceeds(types.KindBigInt)
		f.lossy = f.lossy || n.losesDigits()
	}
	if n.codeLike {
		f.codeLike += 1 + at.repeats
	} else if n.whole == 5 && n.plain[0] >= '2' && n.plain[0] <= '5' {
		f.fiveDigits += 1 + at.repeats
	}
}

func (p *profile) addMoment(at *spot) {
	dayFirst, fitsDayFirst := parseMoment(at.value, false)
	monthFirst, fitsMonthFirst := dayFirst, fitsDayFirst
	if dayFirst.ordered {
		if monthFirst, fitsMonthFirst = parseMoment(at.value, true); fitsDayFirst && fitsMonthFirst && dayFirst.at != monthFirst.at {
			p.unclearDates.add(at)
		}
	}
	p.moments[0].add(at, &dayFirst, fitsDayFirst)
	p.moments[1].add(at, &monthFirst, fitsMonthFirst)
}

func (f *momentFit) add(at *spot, m *moment, fits bool) {
	if f.record(at, fits, m.plain); !fits {
		return
	}
	if f.zoned, f.shortYear, f.ordered = f.zoned || m.zoned, f.shortYear || m.shortYear, f.ordered || m.ordered; m.hasTime {
		f.times += 1 + at.repeats
	}
}
