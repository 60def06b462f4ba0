package types

// Rules names the ways in which Hive's versions treat values differently. A version profile
// embeds one of the rows below.
type Rules struct {
	// Release is what version() answers. Nothing branches on it.
	Release string
}

// The rules of each supported version.
var (
	Hive2 = Rules{Release: "2.3.9"}
	Hive3 = Rules{Release: "3.1.3"}
	Hive4 = Rules{Release: "4.0.1"}
)
