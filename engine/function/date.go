package function

import (
	"slices"
	"strings"
	"time"

	"hivelab/engine/datepattern"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

var dateFunctions = []builtin{
	calendarField("year", "The year.", types.YearMonth, func(year, _, _ int64) int64 { return year }),
	calendarField("quarter", "The quarter of the year, from 1 to 4.", types.Void, func(_, month, _ int64) int64 { return (month + 2) / 3 }),
	calendarField("month", "The month, from 1 to 12.", types.YearMonth, func(_, month, _ int64) int64 { return month }),
	calendarField("day dayofmonth", "The day of the month.", types.DayTime, func(_, _, day int64) int64 { return day }),
	calendarField("dayofweek", "The day of the week, from 1 for Sunday to 7.", types.Void, func(year, month, day int64) int64 {
		return weekday(types.Days(year, month, day)) + 1
	}),
	calendarField("weekofyear", "The ISO week, from 1 to 53. Weeks start on Monday.", types.Void, func(year, month, day int64) int64 {
		thursday := monday(types.Days(year, month, day)) + 3
		year, _, _ = types.Civil(thursday)
		return (thursday-types.Days(year, 1, 1))/7 + 1
	}),
	clockField("hour", 3600, 24),
	clockField("minute", 60, 60),
	clockField("second", 1, 60),
	{
		name: "to_date", takes: "(time when) date", example: "to_date('2024-02-29 13:45:00')", about: "The date, without the time of day.",
		faults: countNumbered,
		each:   func(r *row) { r.setIntIf(r.date(0)) },
	},
	{
		name: "date_add", takes: "(time day, int days) date", refusesNull: allVersions, example: "date_add('2024-02-28', 2)",
		about:  "The date some days later.",
		faults: countNumbered, each: func(r *row) { r.setDayAfter(r.int(1)) },
	},
	{
		name: "date_sub", takes: "(time day, int days) date", refusesNull: allVersions, example: "date_sub('2024-03-01', 1)",
		about:  "The date some days earlier.",
		faults: countNumbered, each: func(r *row) { r.setDayAfter(-r.int(1)) },
	},
	{
		name: "datediff", takes: "(time end, time start) int", refusesNull: allVersions, example: "datediff('2024-03-01', '2024-02-01')",
		faults: countNumbered,
		about:  "The days from start to end. Times of day are ignored.",
		each: func(r *row) {
			end, okEnd := r.date(0)
			start, okStart := r.date(1)
			r.setIntIf(end-start, okEnd && okStart)
		},
	},
	{
		name: "add_months", takes: "(time day, int months, [const chars pattern]) string", example: "add_months('2024-02-29', 1)",
		faults: bothNumbered,
		about:  "The date some months later. The last day of a month stays the last. Hive 3 added the pattern for the result.",
		bind:   bindAddMonths,
	},
	{
		name: "months_between", takes: "(time end, time start, [boolean round]) double", refusesNull: allVersions,
		example: "months_between('2024-03-15', '2024-01-31')", faults: bothNumbered,
		about: "The months from start to end, to eight places. A part of a month counts in 31sts.", rare: onDemand(monthsBetween),
	},
	{
		name: "last_day", takes: "(time day) string", example: "last_day('2024-02-10')", about: "The last day of the month.",
		faults: bothNumbered,
		each: func(r *row) {
			day, ok := r.date(0)
			r.setDateText(lastDay(day), ok)
		},
	},
	{
		name: "next_day", takes: "(time day, chars weekday) string", example: "next_day('2024-02-29', 'MON')", faults: bothNumbered,
		about: "The first later date that falls on a day of the week, which is named in full or by two or three letters.",
		rare: onDemand(func(r *row) {
			day, ok := r.date(0)
			name, wanted := r.text(1), time.Sunday
			for wanted <= time.Saturday && !slices.ContainsFunc([]int{2, 3, len(wanted.String())}, func(n int) bool {
				return strings.EqualFold(name, wanted.String()[:n])
			}) {
				wanted++
			}
			r.setDateText(day+(int64(wanted)-weekday(day)+6)%7+1, ok && wanted <= time.Saturday)
		}),
	},
	{
		name: "trunc", takes: "(time day, chars unit) string | (numeric x, [int places]) number", refusesNull: allVersions,
		example: "trunc('2024-02-29', 'MM')", faults: countNumbered,
		about: "The first day of the 'MONTH' ('MON', 'MM'), 'QUARTER' ('Q') or 'YEAR' ('YYYY', 'YY'). For a number, " +
			"drops the digits after some places.",
		each: func(r *row) {
			day, ok := r.date(0)
			months := map[string]int64{"MONTH": 1, "MON": 1, "MM": 1, "QUARTER": 3, "Q": 3, "YEAR": 12, "YYYY": 12, "YY": 12}[r.text(1)]
			r.setDateText(firstDay(day, max(months, 1)), ok && months > 0)
		},
		bind: func(c *Call) error {
			if !c.Params[0].IsNumeric() {
				return nil
			}
			return bindTruncate(c)
		},
	},
	intervalReader(types.YearMonth, "1-6"),
	intervalReader(types.DayTime, "1 12:00:00"),
	floorOfDays("year", func(day int64) int64 { return firstDay(day, 12) }),
	floorOfDays("quarter", func(day int64) int64 { return firstDay(day, 3) }),
	floorOfDays("month", func(day int64) int64 { return firstDay(day, 1) }),
	floorOfDays("week", monday),
	floorOfSeconds("day", types.SecondsPerDay),
	floorOfSeconds("hour", 3600),
	floorOfSeconds("minute", 60),
	floorOfSeconds("second", 1),
}

// The patterns by which Hive 2 reads the text that date functions are given.
var (
	looseDate, _      = datepattern.Compile("yyyy-MM-dd", false)
	looseTimestamp, _ = datepattern.Compile("yyyy-MM-dd HH:mm:ss", false)
	looseClock, _     = datepattern.Compile("HH:mm:ss", false)
)

// readLoosely reads text by one of those patterns, as a timestamp.
func readLoosely(pattern *datepattern.Pattern, text string) (types.Wide, bool) {
	t, ok := pattern.Parse(text, time.Time{})
	return types.Wide{Hi: t.Unix()}, ok
}

// date reads an argument of the family "time" as a date.
func (r *row) date(i int) (day int64, ok bool) {
	switch r.Params[i].Kind {
	case types.KindDate:
		return r.int(i), true
	case types.KindTimestamp:
		return types.DayOf(r.wide(i)), true
	}
	if day, ok = types.TextToDate(r.text(i), r.rules); ok || r.rules.Dates != types.JDBCDates {
		return day, ok
	}
	timestamp, ok := readLoosely(looseDate, r.text(i))
	return types.DayOf(timestamp), ok
}

// timestamp reads an argument of the family "time" as a timestamp.
func (r *row) timestamp(i int) (timestamp types.Wide, ok bool) {
	if r.Params[i] == types.Timestamp {
		return r.wide(i), true
	}
	if r.Params[i].IsText() {
		if timestamp, ok = types.TextToTimestamp(r.text(i), r.rules); ok {
			return timestamp, true
		}
	}
	day, ok := r.date(i)
	return types.Wide{Hi: day * types.SecondsPerDay}, ok
}

func (r *row) setDayAfter(days int64) {
	day, ok := r.date(0)
	if r.Params[0].IsText() && r.rules.Dates == types.LenientDates { // it alone takes no ISO timestamp
		day, ok = types.ParseDate(r.text(0), r.rules)
	}
	r.setIntIf(types.Wrap(day+days, types.KindInt), ok)
}

func (r *row) setDateText(day int64, ok bool) {
	r.setBuffer(types.AppendDate(r.buffer(), day))
	if !ok {
		r.setNull()
	}
}

// weekday counts from 0 for Sunday.
func weekday(day int64) int64 {
	_, rest := types.FloorDiv(day+int64(time.Thursday), 7)
	return rest
}

func monday(day int64) int64 { return day - weekday(day-1) }

// firstDay returns the first day of a date's period, when the year is cut into periods of some months.
func firstDay(day, months int64) int64 {
	year, month, _ := types.Civil(day)
	return types.Days(year, month-(month-1)%months, 1)
}

func lastDay(day int64) int64 {
	year, month, _ := types.Civil(day)
	return types.Days(year, month+1, 0)
}

// wholeSeconds returns the seconds of a day-time interval, rounded towards zero.
func wholeSeconds(interval types.Wide) int64 {
	return interval.Hi + bit(interval.Hi < 0 && interval.Lo > 0)
}

// calendarField declares a function that picks a part of a date, or of an interval of the given type.
func calendarField(name, about string, interval types.Type, pick func(year, month, day int64) int64) builtin {
	takes := "(time day) int"
	if interval != types.Void {
		takes += " | (" + interval.String() + " span) int"
	}
	b := builtin{name: name, takes: takes, example: mainName(name) + "('2024-02-29')", about: about, faults: bothNumbered}
	if name != "quarter" {
		b.strictSince = 3
	}
	b.bind = func(c *Call) error {
		if c.Params[0] == types.Date {
			c.fill = unary(func(out, in *vector.Vector, n int) {
				for i, day := range in.Ints[:n] {
					out.Ints[i] = pick(types.Civil(day))
				}
			})
		}
		return nil
	}
	b.each = func(r *row) {
		switch r.Params[0].Kind {
		case types.KindYearMonth:
			r.setInt(pick(r.int(0)/12, r.int(0)%12, 0))
		case types.KindDayTime:
			r.setInt(wholeSeconds(r.wide(0)) / types.SecondsPerDay)
		default:
			day, ok := r.date(0)
			r.setIntIf(pick(types.Civil(day)), ok)
		}
	}
	return b
}

//go:noinline
func clockField(name string, seconds, cycle int64) builtin {
	return builtin{
		name: name, takes: "(time when) int | (interval_day_time span) int", example: name + "('2024-02-29 13:45:30')",
		about:  "The " + name + " on the clock.",
		faults: bothNumbered, strictSince: 3, refusesNull: "3",
		each: func(r *row) {
			var timestamp types.Wide
			var ok bool
			switch t := r.Params[0]; {
			case t == types.DayTime:
				r.setInt(wholeSeconds(r.wide(0)) / seconds % cycle)
				return
			case t == types.Timestamp || r.rules.Dates != types.JDBCDates:
				if timestamp, ok = r.timestamp(0); !ok && r.rules.Dates == types.StrictDates {
					timestamp, ok = types.ParseTimestamp("1970-01-01T"+r.text(0), r.rules)
				}
			case t.IsText():
				if timestamp, ok = readLoosely(looseTimestamp, r.text(0)); !ok {
					timestamp, ok = readLoosely(looseClock, r.text(0))
				}
			}
			_, sinceMidnight := types.FloorDiv(timestamp.Hi, types.SecondsPerDay)
			r.setIntIf(sinceMidnight/seconds%cycle, ok)
		},
	}
}

func floorOfDays(unit string, floor func(day int64) int64) builtin {
	return timestampFloor(unit, func(timestamp types.Wide) int64 { return floor(types.DayOf(timestamp)) * types.SecondsPerDay })
}

func floorOfSeconds(unit string, seconds int64) builtin {
	return timestampFloor(unit, func(timestamp types.Wide) int64 {
		units, _ := types.FloorDiv(timestamp.Hi, seconds)
		return units * seconds
	})
}

func timestampFloor(unit string, floor func(types.Wide) int64) builtin {
	return builtin{
		name: "floor_" + unit, takes: "(timestamp when) timestamp",
		example: "floor(TIMESTAMP '2024-02-29 13:45:30.5' TO " + strings.ToUpper(unit) + ")",
		about:   "The start of the " + unit + ".", each: func(r *row) { r.setWide(types.Wide{Hi: floor(r.wide(0))}, true) },
	}
}

func bindAddMonths(c *Call) error {
	patterns := c.patterns(false)
	c.eachRow(func(r *row) {
		timestamp, ok := r.timestamp(0)
		day := types.DayOf(timestamp)
		later := types.AddMonths(day, r.int(1))
		if day == lastDay(day) {
			later = lastDay(later)
		}
		timestamp.Hi += (later - day) * types.SecondsPerDay
		if !ok || !r.has(2) {
			r.setDateText(later, ok)
		} else if pattern := patterns(r, r.text(2)); pattern != nil {
			r.setBuffer(pattern.Append(r.buffer(), r.wallClock(timestamp, time.UTC)))
		}
	})
	return c.argumentSince(2, 3)
}

func monthsBetween(r *row) {
	end, okEnd := r.timestamp(0)
	start, okStart := r.timestamp(1)
	endDay, startDay := types.DayOf(end), types.DayOf(start)
	endYear, endMonth, endDate := types.Civil(endDay)
	startYear, startMonth, startDate := types.Civil(startDay)
	months := float64((endYear-startYear)*12 + endMonth - startMonth)
	if endDate != startDate && (endDay != lastDay(endDay) || startDay != lastDay(startDay)) {
		seconds := end.Hi - start.Hi - (firstDay(endDay, 1)-firstDay(startDay, 1))*types.SecondsPerDay
		months += float64(seconds) / (31 * types.SecondsPerDay)
		if r.intOr(2, 1) != 0 {
			months = roundFloat(months, 8, types.HalfUp)
		}
	}
	r.setFloat(months)
	if !okEnd || !okStart {
		r.setNull()
	}
}
