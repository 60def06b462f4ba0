package types

import (
	"slices"

	"hivelab/engine/sorted"
	"hivelab/parser/stack"
)

// DefaultSlots is the size that Java's HashMap starts with.
const DefaultSlots = 16

// InHashOrder orders a map's keys and values as a Java HashMap that starts with so many slots does, with Hadoop's
// values for keys. It also returns the slots that the HashMap ends with.
func InHashOrder(pairs []Value, slots int) ([]Value, int) {
	for len(pairs)/2 > slots*3/4 {
		slots *= 2
	}
	slot := func(key Value) int {
		hash := uint32(key.bucketHash(1))
		if key.Type == String {
			hash = uint32(HashText(1, KindBinary, key.text))
		}
		return int((hash ^ hash>>16) % uint32(slots))
	}
	places := make([]int64, len(pairs)/2)
	for i := range places {
		stack.Poll()
		places[i] = int64(slot(pairs[2*i]))<<32 | int64(2*i)
	}
	ordered := make([]Value, 0, len(pairs))
	for _, place := range sorted.Ascending(places) {
		ordered = append(ordered, pairs[int32(place)], pairs[int32(place)+1])
	}
	return ordered, slots
}

// WithMaps returns v with the keys and values of each map in it replaced by what order makes of them.
func (v Value) WithMaps(order func(pairs []Value) []Value) Value {
	if v.IsNull() || !v.Type.HoldsMap() {
		return v
	}
	items := slices.Clone(v.Items())
	for i, item := range items {
		items[i] = item.WithMaps(order)
	}
	if v.Type.Kind == KindMap {
		items = order(items)
	}
	return NestedValue(v.Type, items)
}
