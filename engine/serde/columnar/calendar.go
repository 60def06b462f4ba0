package columnar

import (
	"time"

	"hivelab/engine/vector"
)

// GregorianStart is 1582-10-15, before which older writers count days in the Julian calendar.
const GregorianStart = -141427

// The Julian calendar, with years that start in March.
const daysInFourYears, firstOfMarchYear0 = 1461, -719470

// FromJulian returns the day that has, in the Gregorian calendar, the date that day has in Java's
// older, hybrid one.
func FromJulian(day int64) int64 {
	if day >= GregorianStart {
		return day
	}
	since := day - firstOfMarchYear0
	year := FloorDiv(4*since+3, daysInFourYears)
	dayOfYear := since - FloorDiv(year*daysInFourYears, 4)
	return time.Date(int(year), time.March, int(1+dayOfYear), 0, 0, 0, 0, time.UTC).Unix() / SecondsPerDay
}

// SecondsPerDay is exact, as timestamps know no leap seconds.
const SecondsPerDay = 86400

// FloorDiv divides by a positive number, rounding down.
func FloorDiv(n, by int64) int64 {
	if n < 0 {
		n -= by - 1
	}
	return n / by
}

// RebaseJulian applies FromJulian to a vector of dates or timestamps.
func RebaseJulian(v *vector.Vector) {
	for i, day := range v.Ints {
		v.Ints[i] = FromJulian(day)
	}
	for i, moment := range v.Wides {
		day := FloorDiv(moment.Hi, SecondsPerDay)
		v.Wides[i].Hi += (FromJulian(day) - day) * SecondsPerDay
	}
}

// ToJulian undoes FromJulian, but for the ten days that the hybrid calendar lacks.
func ToJulian(day int64) int64 {
	if day >= GregorianStart {
		return day
	}
	year, month, dayOfMonth := time.Unix(day*SecondsPerDay, 0).UTC().Date()
	if month < time.March {
		year, month = year-1, month+12
	}
	return firstOfMarchYear0 + FloorDiv(int64(year)*daysInFourYears, 4) + (153*int64(month-time.March)+2)/5 + int64(dayOfMonth) - 1
}
