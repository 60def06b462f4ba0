package importer

import (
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
	distinct     map[string]struct{} // no longer grows past maxDistinct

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
}

// live is false once so many values failed that the reading is no longer tried.
func (f *fit) live() bool { return f.misfits.count <= 20+f.fits/10 }

func (f *fit) record(at *spot, fits, plain bool) {
	if !fits {
		f.misfits.add(at)
	} else if f.fits++; !plain {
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
	switch {
	case text == "":
		return
	case text == `\N`:
		p.nulls++
		return
	}
	if len(p.distinct) <= maxDistinct {
		if _, known := p.distinct[text]; !known {
			if p.distinct == nil {
				p.distinct = map[string]struct{}{}
			}
			p.distinct[text] = struct{}{}
		}
	}
	if !isDigit(text[0]) && isMissing(text) {
		p.missing.add(at)
		return
	}
	if p.count++; p.booleans.live() {
		p.booleans.record(at, isBoolean(text), true)
	}
	if p.numbers[0].live() || p.numbers[1].live() {
		p.addNumber(at)
	}
	if p.moments[0].live() || p.moments[1].live() {
		p.addMoment(at)
	}
}

func (p *profile) addNumber(at *spot) {
	withPoint, fitsPoint := parseNumber(at.value, false, &p.scratch)
	p.numbers[0].add(at, &withPoint, fitsPoint)
	if comma := &p.numbers[1]; fitsPoint && len(at.value) == withPoint.whole && withPoint.plain == at.value {
		comma.add(at, &withPoint, true)
	} else if comma.live() {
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
		f.codeLike++
	} else if n.whole == 5 && n.plain[0] >= '2' && n.plain[0] <= '5' {
		f.fiveDigits++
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
		f.times++
	}
}
