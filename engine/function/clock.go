package function

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"hivelab/engine/datepattern"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/parser/diag"
)

const usualPattern = "yyyy-MM-dd HH:mm:ss"

var clockFunctions = []builtin{
	{
		name: "current_date", takes: "() date", about: "The date on which the statement began.", faults: countNumbered,
		bind: (*Call).useLocalZone, each: func(r *row) { r.setInt(types.DayOf(timestampOf(r.now))) },
	},
	{
		name: "current_timestamp", takes: "() timestamp", about: "The time at which the statement began.", faults: countNumbered,
		bind: (*Call).useLocalZone, each: func(r *row) { r.setWide(timestampOf(r.now.Truncate(time.Millisecond)), true) },
	},
	{
		name: "date_format", takes: "(time when, const chars pattern) string", refusesNull: allVersions,
		example: "date_format('2024-02-29 13:45:00', 'EEE d MMM yyyy, HH:mm')", faults: bothNumbered,
		about: "Prints a time by a Java pattern. `MM` is the month and `mm` the minute; `yyyy` is the year and `YYYY` the year that " +
			"the week belongs to.",
		bind: func(c *Call) error {
			patterns := c.patterns(c.strictPatterns())
			c.eachRow(func(r *row) {
				timestamp, ok := r.timestamp(0)
				if pattern := patterns(r, r.text(1)); pattern != nil && ok {
					r.setBuffer(pattern.Append(r.buffer(), r.wallClock(timestamp, r.now.Location())))
				} else {
					r.setNull()
					r.forgivePattern()
				}
			})
			return c.useEpochZone()
		},
	},
	{
		name: "from_unixtime", takes: "(bigint seconds, [string pattern]) string", refusesNull: "4", faults: countNumbered, strictSince: 4,
		example: "from_unixtime(1700000000)",
		about:   "Prints seconds since 1970 as a time, by the pattern `" + usualPattern + "` unless told.",
		bind: func(c *Call) error {
			patterns := c.patterns(c.strictPatterns())
			c.eachRow(func(r *row) {
				if pattern := patterns(r, r.textOr(1, usualPattern)); pattern != nil {
					r.setBuffer(pattern.Append(r.buffer(), time.Unix(r.int(0), 0).In(r.now.Location())))
				}
			})
			return c.useEpochZone()
		},
	},
	{
		name: "unix_timestamp", takes: "([time when], [chars pattern]) bigint", refusesNull: allVersions,
		example: "unix_timestamp('29/02/2024', 'dd/MM/yyyy')", bind: bindUnixTime,
		about: "Seconds since 1970, of a time or of the present. Text is read by the pattern `" + usualPattern +
			"` unless told, and is NULL if it does not fit.",
	},
	{
		name: "to_unix_timestamp", takes: "(time when, [chars pattern]) bigint", refusesNull: allVersions,
		example: "to_unix_timestamp(DATE '1970-01-02')", bind: bindUnixTime,
		about: "Like `unix_timestamp` with arguments.", faults: countNumbered,
	},
	{
		name: "from_utc_timestamp", takes: "(primitive when, printable zone) timestamp",
		example: "from_utc_timestamp('2024-07-01 12:00:00', 'Europe/Paris')",
		about:   "What a zone's clocks show at a time given in UTC. An unknown zone counts as UTC.", faults: countNumbered,
		bind: func(c *Call) error {
			return bindZoneShift(c, func(r *row, zone *time.Location) time.Time {
				return r.wallClock(r.wide(0), time.UTC).In(zone)
			})
		},
	},
	{
		name: "to_utc_timestamp", takes: "(primitive when, printable zone) timestamp",
		example: "to_utc_timestamp('2024-07-01 12:00:00', 'GMT+05:30')",
		about:   "The time in UTC at which a zone's clocks show a given time.", faults: countNumbered,
		bind: func(c *Call) error {
			return bindZoneShift(c, func(r *row, zone *time.Location) time.Time { return r.wallClock(r.wide(0), zone).UTC() })
		},
	},
}

// useLocalZone sets the call's clock to the zone that the settings name, if they name one.
func (c *Call) useLocalZone() error {
	c.now = c.env.Now
	name := c.env.setting(setting.TimeZone)
	if name == "" || strings.EqualFold(name, "local") {
		return nil
	}
	zone, err := types.LoadZone(name)
	if err != nil {
		return failure("`hive.local.time.zone` is %s, and that zone was not found.", quoted(name))
	}
	c.now = c.now.In(zone)
	return nil
}

// useEpochZone is useLocalZone for the functions that relate clocks to seconds since 1970.
func (c *Call) useEpochZone() error {
	if c.rules.UTCEpochs {
		c.now = c.env.Now.UTC()
		return nil
	}
	return c.useLocalZone()
}

// timestampOf returns what the clocks of t's zone show.
func timestampOf(t time.Time) types.Wide {
	_, offset := t.Zone()
	return types.Wide{Hi: t.Unix() + int64(offset), Lo: uint64(t.Nanosecond())}
}

//go:noinline
func shifted(timestamp types.Wide, offset int, zone *time.Location) time.Time {
	return time.Unix(timestamp.Hi-int64(offset), int64(timestamp.Lo)).In(zone)
}

// wallClock returns the moment at which a zone's clocks show a timestamp. A time that they skip moves
// on by the gap. Of a time that they show twice, Hive 2 takes the second and later versions the first.
func (r *row) wallClock(timestamp types.Wide, zone *time.Location) time.Time {
	at := func(offset int) time.Time { return shifted(timestamp, offset, zone) }
	offsetAt := func(offset int) int {
		_, offset = at(offset).Zone()
		return offset
	}
	if zone == time.UTC {
		return at(0)
	}
	before, after := offsetAt(types.SecondsPerDay), offsetAt(-types.SecondsPerDay)
	if offsetAt(after) == after && (offsetAt(before) != before || r.rules.Dates == types.JDBCDates) {
		return at(after)
	}
	return at(before)
}

func (c *Call) strictPatterns() bool {
	return c.rules.StrictPatterns && !strings.EqualFold(c.env.setting(setting.DateFormatter), "simple")
}

// patterns returns a function that compiles a row's pattern, or fails the row and returns nil.
//
//go:noinline
func (c *Call) patterns(strict bool) func(r *row, text string) *datepattern.Pattern {
	var last lastUsed[*datepattern.Pattern]
	return func(r *row, text string) *datepattern.Pattern {
		pattern, err := last.get(r, text, func(text string) (*datepattern.Pattern, error) { return datepattern.Compile(text, strict) })
		if err != nil {
			r.fail("%s is not a date pattern: %s.", quoted(text), err)
		}
		return pattern
	}
}

// forgivePattern lets a row go on although its pattern was faulty, but not if a limit or a cancel has stopped it.
func (r *row) forgivePattern() {
	if diag.As(r.err) != nil {
		r.err = nil
	}
}

func bindUnixTime(c *Call) error {
	strict := c.strictPatterns()
	patterns := c.patterns(strict)
	c.eachRow(func(r *row) {
		switch {
		case !r.has(0):
			r.setInt(r.now.Unix())
		case r.Params[0].IsTime():
			timestamp, _ := r.timestamp(0)
			if r.rules.Dates == types.JDBCDates {
				timestamp.Hi = wholeSeconds(timestamp)
			}
			r.setInt(r.wallClock(timestamp, r.now.Location()).Unix())
		case strict && !r.has(1):
			timestamp, ok := types.ParseTimestamp(r.text(0), r.rules)
			r.setIntIf(r.wallClock(timestamp, r.now.Location()).Unix(), ok)
		default:
			if pattern := patterns(r, r.textOr(1, usualPattern)); pattern != nil {
				t, ok := pattern.Parse(r.text(0), r.now)
				r.setIntIf(t.UnixMilli()/1000, ok)
			} else if r.setNull(); c.rules.StrictPatterns {
				r.forgivePattern()
			}
		}
	})
	return c.useEpochZone()
}

// javaZones maps the three-letter names that Java keeps for old programs.
const javaZones = " PST=America/Los_Angeles CST=America/Chicago IST=Asia/Kolkata JST=Asia/Tokyo CTT=Asia/Shanghai BST=Asia/Dhaka" +
	" AET=Australia/Sydney AST=America/Anchorage BET=America/Sao_Paulo EAT=Africa/Addis_Ababa CAT=Africa/Harare NST=Pacific/Auckland" +
	" ECT=Europe/Paris" + //nolint:misspell // Java's name for it
	" PLT=Asia/Karachi VST=Asia/Ho_Chi_Minh ART=Africa/Cairo PNT=America/Phoenix EST=GMT-5 MST=GMT-7 HST=GMT-10 "

// javaZone finds a zone as Java's TimeZone does, which answers UTC for what it does not know.
func javaZone(name string) (*time.Location, error) {
	if _, rest, old := strings.Cut(javaZones, " "+name+"="); old {
		name, _, _ = strings.Cut(rest, " ")
	}
	if offset := strings.TrimPrefix(name, "UTC"); offset == "" || offset[0] == '+' || offset[0] == '-' {
		return time.UTC, nil // only an offset that starts with GMT counts
	}
	zone, err := types.LoadZone(name)
	if err == nil || errors.Is(err, types.ErrZonesUnavailable) {
		return zone, err
	}
	return time.UTC, nil
}

func bindZoneShift(c *Call, shift func(*row, *time.Location) time.Time) error {
	var zones lastUsed[*time.Location]
	c.eachRow(func(r *row) {
		zone, err := zones.get(r, r.text(1), javaZone)
		if r.err = cmp.Or(r.err, err); r.err == nil {
			r.setWide(timestampOf(shift(r, zone)), true)
		}
	})
	return c.castArgument(0, types.Timestamp)
}
