package text

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"hivelab/engine/types"
)

// timeLayout is one entry of the property timestamp.formats, as a layout of package time.
type timeLayout string

const epochMillis timeLayout = "millis"

var layoutOfLetters = map[string]string{
	"yyyy": "2006", "YYYY": "2006", "uuuu": "2006", "yy": "06", "MMMM": "January", "MMM": "Jan", "MM": "1", "M": "1",
	"dd": "2", "d": "2", "HH": "15", "H": "15", "hh": "3", "h": "3", "mm": "4", "m": "4", "ss": "5", "s": "5",
	"a": "PM", "EEEE": "Monday", "EEE": "Mon", "E": "Mon", "Z": "Z0700", "ZZ": "Z07:00", "X": "Z07", "XX": "Z0700", "XXX": "Z07:00",
}

func timeLayouts(schema Schema) (layouts []timeLayout, err error) {
	list := strings.ReplaceAll(schema.property("timestamp.formats", ""), `\,`, "\x00")
	for pattern := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		layout, ok := layoutOf(strings.ReplaceAll(pattern, "\x00", ","))
		if !ok {
			return nil, fmt.Errorf("hivelab does not support the pattern `%s` in `timestamp.formats`.", pattern)
		}
		layouts = append(layouts, layout)
	}
	return layouts, nil
}

func layoutOf(pattern string) (layout timeLayout, ok bool) {
	if strings.EqualFold(pattern, string(epochMillis)) {
		return epochMillis, true
	}
	afterNumber := false
	for pattern != "" {
		c := pattern[0]
		run := pattern[:len(pattern)-len(strings.TrimLeft(pattern, pattern[:1]))]
		part, known := layoutOfLetters[run]
		switch {
		case c == '\'':
			part, _, known = strings.Cut(pattern[1:], "'")
			run = "'" + part + "'"
		case c == 'S':
			part, known = strings.Repeat("9", len(run)), strings.HasSuffix(string(layout), ".") || strings.HasSuffix(string(layout), ",")
		case c|0x20 < 'a' || c|0x20 > 'z':
			part, known = run, c < '0' || c > '9'
		case len(part) == 1 && afterNumber: // with nothing between two numbers, their widths are fixed
			part = "0" + part
		}
		if !known {
			return "", false
		}
		layout, pattern = layout+timeLayout(part), pattern[len(run):]
		afterNumber = part != "" && part[len(part)-1] >= '0' && part[len(part)-1] <= '9'
	}
	return layout, true
}

func parseTimestamp(text string, layouts []timeLayout, rules *types.Rules) types.Value {
	for _, layout := range layouts {
		moment, err := time.Parse(string(layout), text)
		if layout == epochMillis {
			var millis int64
			whole, _, _ := strings.Cut(text, ".")
			millis, err = strconv.ParseInt(whole, 10, 64)
			moment = time.UnixMilli(millis)
		}
		if err == nil {
			return types.WideValue(types.Timestamp, types.Wide{Hi: moment.Unix(), Lo: uint64(moment.Nanosecond())})
		}
	}
	return types.ParseField(text, types.Timestamp, rules)
}
