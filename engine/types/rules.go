package types

// Rules names the ways in which Hive's versions treat values differently. A version profile
// embeds one of the rows below.
type Rules struct {
	// Release is what version() answers.
	Release string
	// Library is the major version whose list of functions applies.
	Library int
	// Dates is how text is read as a date or timestamp.
	Dates DateReading
	// ShortestFloats is set for a Hive that runs on Java 19 or later, which prints floats with the fewest digits.
	ShortestFloats bool
	// FalseWords makes 'false', 'off', 'no' and '0' cast to false. Without it only '' does.
	FalseWords bool
	// TrimmedIntegers lets text with spaces around it cast to an integer.
	TrimmedIntegers bool
	// TrimmedDecimalFields lets a text file's field with spaces around it be read as a decimal.
	TrimmedDecimalFields bool
	// CheckedSeconds makes a timestamp cast to NULL, not wrap, when its seconds overflow the integer type.
	CheckedSeconds bool
	// StrictTimestampCasts refuses casts between numbers and dates or timestamps.
	StrictTimestampCasts bool
	// NullIsDouble makes arithmetic with a bare NULL a double, and not the other operand's type.
	NullIsDouble bool
	// NestedEquality lets = and <> compare arrays, maps and structs.
	NestedEquality bool
	// ReducesToSums has the optimiser compute avg and the variances from sums and counts. The variance of a sample of one is then NULL.
	ReducesToSums bool
	// CarelessSums makes that rewriting lose avg's decimal type, and count text that is no number as 0.
	CarelessSums bool
	// VaryingPlaces lets round take its places from a column, unless it rounds a decimal.
	VaryingPlaces bool
	// StrictPatterns gives date patterns the meaning of Java's DateTimeFormatter, not of SimpleDateFormat.
	StrictPatterns bool
	// EraYears prints the years before 1 as years BC, with no sign.
	EraYears bool
	// PaddedDecimalText keeps the zeros at the end of a decimal that is cast to text.
	PaddedDecimalText bool
	// TypedDecimalConstants makes a decimal constant count in arithmetic by its type, not by its digits.
	TypedDecimalConstants bool
	// NarrowTrunc gives trunc of a decimal only the digits that it needs, not decimal(38,18).
	NarrowTrunc bool
	// NullAngles makes asin and acos NULL, not NaN, outside -1 to 1.
	NullAngles bool
	// SmallBooleans makes concat write true where CAST writes TRUE.
	SmallBooleans bool
	// HashedMaps orders a map's keys by Java's hash wherever Hive copies it: in a join, window, union or aggregate,
	// out of an ORC file, and in str_to_map of constants.
	HashedMaps bool
	// LikeStopsAtLines and LosesNullSafety are bugs that get a note: LIKE's wildcards match no line break, and <=> can be NULL.
	LikeStopsAtLines, LosesNullSafety bool
	// DaysAdd lets + and - move a date by an int.
	DaysAdd bool
	// IntervalsAsText lets an interval be cast to a string.
	IntervalsAsText bool
	// UTCEpochs makes unix_timestamp and from_unixtime work in UTC, whatever the local zone.
	UTCEpochs bool
	// CoercingJSON makes the JSON SerDe force a scalar into its column's type, where it would fail.
	CoercingJSON bool
	// Parquet is how far a Parquet column can be read as another type.
	Parquet ParquetReading
	// WidensFloatDigits reads a float of an ORC file as the double with the same digits, and not with the same bits.
	WidensFloatDigits bool
	// Int64Timestamps reads the Parquet timestamps that other programs write, besides Hive's own of 96 bits.
	Int64Timestamps bool
	// ComparesAvroNamespaces reads an Avro enum or fixed type only as one in the same namespace.
	ComparesAvroNamespaces bool
}

// ParquetReading is a set of conversions. Each includes those before it.
type ParquetReading uint8

const (
	// ParquetWidening reads a whole number or a float as a wider number.
	ParquetWidening ParquetReading = iota
	// ParquetIntegers reads a whole number as any number, and all but a date as text.
	ParquetIntegers
	// ParquetNumbers reads any number as any other.
	ParquetNumbers
)

// DateReading is a way to read text as a date or timestamp.
type DateReading uint8

const (
	// JDBCDates wants a four-digit year, a month up to 12 and a day up to 31; 30 February rolls over.
	JDBCDates DateReading = iota
	// LenientDates rolls any field over, and takes ISO timestamps too.
	LenientDates
	// StrictDates wants a date that exists, and takes ISO timestamps too.
	StrictDates
)

// The rules of each supported version.
var (
	Hive2 = Rules{
		Release: "2.3.9", Library: 2, Dates: JDBCDates,
		NullIsDouble: true, EraYears: true, SmallBooleans: true, HashedMaps: true, WidensFloatDigits: true,
		LikeStopsAtLines: true, LosesNullSafety: true, ComparesAvroNamespaces: true,
	}
	Hive3 = Rules{
		Release: "3.1.3", Library: 3, Dates: LenientDates,
		FalseWords: true, TrimmedIntegers: true, CheckedSeconds: true, ReducesToSums: true,
		CarelessSums: true, VaryingPlaces: true, UTCEpochs: true, EraYears: true, NullAngles: true, Parquet: ParquetIntegers,
		WidensFloatDigits: true, LikeStopsAtLines: true, LosesNullSafety: true, ComparesAvroNamespaces: true,
	}
	Hive4 = Rules{
		Release: "4.0.1", Library: 4, Dates: StrictDates,
		FalseWords: true, TrimmedIntegers: true, CheckedSeconds: true, StrictTimestampCasts: true,
		NestedEquality: true, StrictPatterns: true, ReducesToSums: true, VaryingPlaces: true,
		PaddedDecimalText: true, TypedDecimalConstants: true, NarrowTrunc: true, NullAngles: true, DaysAdd: true, IntervalsAsText: true,
		TrimmedDecimalFields: true, CoercingJSON: true, Parquet: ParquetNumbers, Int64Timestamps: true,
	}
)
