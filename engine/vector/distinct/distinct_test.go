package distinct_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
)

// numbers has count values near some centres, and a few NULLs.
func numbers(random *rand.Rand, count int, spread int64, centres ...int64) *vector.Vector {
	v := vector.New(types.BigInt)
	for range count {
		if random.IntN(20) == 0 {
			v.AppendNull()
		} else {
			v.AppendInt(centres[random.IntN(len(centres))] + random.Int64N(spread))
		}
	}
	return v
}

func TestSieveLosesNoKeyAndDropsMostOthers(t *testing.T) {
	random, strangers, strangersPassed := rand.New(rand.NewPCG(1, 1)), 0, 0
	for range 300 {
		centres := [][]int64{{0}, {-70}, {math.MaxInt64 - 40}, {math.MinInt64, 0}, {0, 1 << 16}}[random.IntN(5)]
		spread := int64(1) << random.IntN(20)
		keys, asked := numbers(random, random.IntN(90), spread, centres...), numbers(random, 99, spread, centres...)
		asked.AppendRows(keys, vector.All(keys.Len()))
		rows := vector.All(asked.Len())[random.IntN(2):]
		passed := distinct.NewSieve(keys.Ints).Sift(nil, asked.Ints, rows)
		for _, row := range rows {
			isKey, passes := slices.Contains(keys.Ints, asked.Ints[row]), slices.Contains(passed, row)
			if isKey && !passes {
				t.Fatalf("%d is lost among %v", asked.Ints[row], keys.Ints)
			}
			if !isKey {
				strangers++
			}
			if !isKey && passes {
				strangersPassed++
			}
		}
	}
	if strangersPassed*10 > strangers {
		t.Errorf("%d of %d other numbers passed", strangersPassed, strangers)
	}
}

// The second column follows from the first for a while, and is coded in some batches.
func TestKeysAreNumberedInOrderOfAppearance(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		var index distinct.Index
		var seen []string
		for batch := range 8 {
			columns := []*vector.Vector{numbers(random, 40, 30, 0), vector.New(types.String)}
			for row := range int32(40) {
				text := columns[0].Value(row).String()
				if batch > 2 && random.IntN(30) == 0 {
					text = "x" + strconv.Itoa(random.IntN(batch*batch))
				}
				columns[1].Append(types.StringValue(text))
			}
			adds := random.IntN(3) > 0
			var keys []string
			for row := range int32(40) {
				keys = append(keys, columns[0].Value(row).String()+" "+string(columns[1].Bytes(row)))
				if adds && !slices.Contains(seen, keys[row]) {
					seen = append(seen, keys[row])
				}
			}
			if random.IntN(2) == 0 && !new(distinct.Coder).Encode(columns[1], 40) {
				t.Fatal("few short strings were not coded")
			}
			ids := index.Find(columns, vector.All(40))
			if adds {
				ids, _ = index.Add(columns, vector.All(40))
			}
			for row, key := range keys {
				if want := slices.Index(seen, key); int(ids[row]) != want {
					t.Fatalf("%q has number %d, want %d", key, ids[row], want)
				}
			}
		}
	}
}

func TestManyStringsKeepTheirNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var index distinct.Index
	seen := map[string]int32{}
	for range 60 {
		column := vector.New(types.String)
		for range 1000 {
			n := random.IntN(30_000)
			column.Append(types.StringValue(strings.Repeat("k", n%20) + strconv.Itoa(n)))
		}
		ids, _ := index.Add([]*vector.Vector{column}, vector.All(1000))
		for row, id := range ids {
			text := string(column.Bytes(int32(row)))
			if _, known := seen[text]; !known {
				seen[text] = int32(len(seen))
			}
			if id != seen[text] {
				t.Fatalf("%q has number %d, want %d", text, id, seen[text])
			}
		}
	}
}
