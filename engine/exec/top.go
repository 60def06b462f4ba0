package exec

import (
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/engine/vector/order"
)

// topRows holds rows when only the first few of each group are wanted. Now and then it throws away
// those that are beaten, and from then on admits none worse than the last of their group that it kept.
type topRows struct {
	*shuffler
	// A group is the rows that agree on the first keys, as many as within.
	top, within int
	groups      distinct.Index
	cutoff      order.Cutoff
	room        int
}

// keeping returns the consumer that holds rows: all of them if top is 0, and else at least the first
// top of each group with their ties.
//
//go:noinline
func (s *shuffler) keeping(top, within int) consumer {
	if top == 0 || within == len(s.Keys) {
		return func(c chunk) error { return s.held.add(c.Columns, c.rows) }
	}
	l := &topRows{shuffler: s, top: top, within: within, room: max(2*top, s.BatchSize)}
	s.admit = l.contenders
	return l.add
}

func (l *topRows) groupsOf(columns []*vector.Vector, rows []int32) []int32 {
	keys := make([]*vector.Vector, l.within)
	for i := range keys {
		keys[i] = columns[l.keySlots[i]]
	}
	groups, _ := l.groups.Add(keys, rows)
	return groups
}

func (l *topRows) contenders(c chunk) []int32 {
	var groups []int32
	if l.within > 0 {
		groups = l.groupsOf(c.Columns, c.rows)
	}
	return l.cutoff.Admit(l.key(c.Columns, l.within), c.rows, groups)
}

func (l *topRows) add(c chunk) error {
	err := l.held.add(c.Columns, c.rows)
	if err != nil || l.held.Len < max(l.room, 2*l.top*l.groups.Len()) {
		return err
	}
	return l.thinOut()
}

func (l *topRows) thinOut() error {
	sorted, err := l.sorted(l.top, l.within)
	if err != nil {
		return err
	}
	var lasts []int32
	place, before, kept := 0, l.held, make([]uint8, l.held.Len)
	for at, row := range sorted.Rows {
		if int(sorted.Agree[at]) <= l.within {
			place = 0
		}
		place++
		if place == l.top {
			lasts = append(lasts, row)
		}
		kept[row] = 1
	}
	l.cutoff.Set(l.key(before.Columns, l.within), lasts, l.groupsOf(before.Columns, lasts))
	l.account.Close()
	l.held, l.room = l.newHeld(), max(l.room, 2*len(sorted.Rows))
	if err := l.account.Grow(l.groups.Size()); err != nil {
		return err
	}
	rows, count := make([]int32, len(sorted.Rows)+1), 0
	for row, stays := range kept { // in order of arrival, which settles ties
		rows[count] = int32(row)
		count += int(stays)
	}
	return l.held.add(before.Columns, rows[:count])
}
