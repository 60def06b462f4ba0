package bind

import (
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// entry is a column under the names by which a query may call it.
type entry struct {
	table, name string
	column      *plan.Column
	role        entryRole
	// partition marks what plan.Output calls Virtual.
	partition bool
	// spelling, if set, is told of each use.
	spelling spelling
}

type entryRole uint8

const (
	ordinary entryRole = iota
	virtual            // left out of `*`
	joinedOn           // a column of USING, which is also left out
	starOnly           // its stand-in at the front of `*`, which answers to no name
)

// scope is the names that a FROM clause offers.
type scope struct {
	entries         []entry
	byName, byTable plan.Finder
	// outer is set in a subquery, which may also use the names of the query around it.
	outer *correlation
}

// correlation gathers the columns that a subquery takes from outside.
type correlation struct {
	// clause is the WHERE or HAVING that the subquery is in, if either.
	clause ast.Expr
	scope  *scope
	domain plan.Domain
}

func newColumns(columns []catalog.Column, role catalog.Role) []*plan.Column {
	made := make([]*plan.Column, len(columns))
	for i, column := range columns {
		made[i] = &plan.Column{Name: column.Name, Type: column.Type, Role: role}
	}
	return made
}

func (s *scope) add(table string, columns ...*plan.Column) {
	for _, column := range columns {
		s.entries = append(s.entries, entry{table: table, name: column.Name, column: column,
			partition: column.Role == catalog.RolePartition})
	}
}

func scopeOf(table string, outputs []plan.Output) *scope {
	s := &scope{}
	for _, output := range outputs {
		s.entries = append(s.entries, entry{table: table, name: output.Name, column: output.Column, partition: output.Virtual})
	}
	return s
}

func (s *scope) hasTable(table string) bool {
	places := s.byTable.Places(plan.HashOfName(table), len(s.entries), func(i int) uint64 { return plan.HashOfName(s.entries[i].table) })
	return slices.ContainsFunc(places, func(i int) bool { return s.entries[i].table == table }) ||
		s.outer != nil && s.outer.scope.hasTable(table)
}

func (e *entry) answersTo(table string) bool { return table == e.table || table == "" }

// find returns the column of this name, or nil. table may be empty.
func (s *scope) find(table, name string, span diag.Span) (*plan.Column, error) {
	var found *entry
	for _, i := range s.places(name) {
		e := &s.entries[i]
		if e.name != name || !e.answersTo(table) || e.role == starOnly {
			continue
		}
		if found != nil && (found.column != e.column || found.table != e.table || e.table != "") {
			return nil, ambiguous(found, e, span)
		}
		found = e
	}
	if found != nil {
		found.spelling.name(span, found.table, name)
		return found.column, nil
	}
	if s.outer == nil {
		return nil, nil
	}
	column, err := s.outer.scope.find(table, name, span)
	if column == nil {
		return nil, err
	}
	return s.outer.bringIn(column), nil
}

// places lists the entries that may have a name.
func (s *scope) places(name string) []int {
	return s.byName.Places(plan.HashOfName(name), len(s.entries), func(i int) uint64 { return plan.HashOfName(s.entries[i].name) })
}

func (c *correlation) bringIn(outer *plan.Column) *plan.Column {
	if i := slices.Index(c.domain.Outer, outer); i >= 0 {
		return c.domain.Inner[i]
	}
	inner := &plan.Column{Name: "outer." + outer.Name, Type: outer.Type}
	c.domain.Outer, c.domain.Inner = append(c.domain.Outer, outer), append(c.domain.Inner, inner)
	return inner
}

func ambiguous(first, second *entry, span diag.Span) error {
	if first.table == second.table || first.table == "" || second.table == "" {
		return diag.Errorf(KindAmbiguousName, span, "Two columns are called `%s`.", first.name).
			WithCode(10007).WithHint("Give one of them another name with `AS`.")
	}
	err := diag.Errorf(KindAmbiguousName, span, "Both `%s` and `%s` have a column `%s`.", first.table, second.table, first.name).
		WithHint("Say which one you mean by putting the table in front.")
	if first.role == joinedOn {
		err.Code = codeUsing
	}
	for _, e := range []*entry{first, second} {
		qualified := ast.QuoteName(e.table) + "." + ast.QuoteName(e.name)
		err = err.WithFix(diag.Replace("Use `"+qualified+"`", span, qualified))
	}
	return err
}

// visible lists what `*` stands for, or `table.*`.
func (s *scope) visible(table string) (entries []entry) {
	for _, e := range s.entries {
		if (e.role == ordinary || e.role == starOnly) && e.answersTo(table) {
			entries = append(entries, e)
		}
	}
	return entries
}

func (s *scope) columnNames(table string) (names []string) {
	for _, e := range s.visible(table) {
		names = append(names, e.name)
	}
	return names
}

func (s *scope) tableNames() (names []string) {
	for _, e := range s.entries {
		if e.table != "" && e.role != starOnly && (len(names) == 0 || names[len(names)-1] != e.table) {
			names = append(names, e.table)
		}
	}
	return names
}

// beside returns the names of both sides of a join.
func (s *scope) beside(other *scope, span diag.Span) (*scope, error) {
	for _, table := range other.tableNames() {
		if s.hasTable(table) {
			return nil, diag.Errorf(KindAmbiguousName, span, "`%s` stands for two tables in this FROM clause.", table).
				WithCode(10008).WithHint("Give each an alias of its own, as in `%s a JOIN %s b`.", table, table)
		}
	}
	return &scope{entries: slices.Concat(s.entries, other.entries)}, nil
}

// shadowedBy adds the columns of a lateral view, which may share an alias with its source and then hides its names.
func (s *scope) shadowedBy(view *scope) *scope {
	kept := slices.DeleteFunc(slices.Clone(s.entries), func(old entry) bool {
		return slices.ContainsFunc(view.entries, func(e entry) bool { return e.table == old.table && e.name == old.name })
	})
	return &scope{entries: append(kept, view.entries...)}
}

// qualify puts the table in front of the names that a plan shows, once there are several tables.
func (s *scope) qualify() {
	for _, e := range s.entries {
		if e.table != "" && e.column.Name == e.name {
			e.column.Name = e.table + "." + e.name
		}
	}
}
