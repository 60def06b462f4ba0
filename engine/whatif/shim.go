package whatif

import "hivelab/engine"

type share struct{ Read, Total int64 }
type scan struct {
	Table, Explanation string
	Files, Bytes       share
}

func scansOf(*engine.Result) []scan { return nil }
