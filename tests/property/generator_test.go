package property

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// words leaves out NULL and the empty string, which a partition cannot hold.
var words = []string{"a", "b", "a b", "x/y", "é", "a longer word than eight bytes"}

func (g generator) rows() string {
	var text strings.Builder
	orNull := func(value any) any { return pick(g, value, value, value, value, any(`\N`)) }
	for id := range 20 + g.IntN(30) {
		fmt.Fprintf(&text, "%d,%v,%v,%s,%v\n", id, orNull(g.IntN(9)-2), orNull(float64(g.IntN(40))/4), pick(g, words...), orNull(g.IntN(4)))
	}
	return text.String()
}

// query is text in which $T stands for the table, and each condition is in «».
type query string

func (q query) on(table string) string {
	return strings.NewReplacer("$T", table, "«", "(", "»", ")").Replace(string(q))
}

// pinned adds to each condition a random part that never counts. The optimiser then moves none, prunes
// nothing and finds no join key, so the answer comes the plainest way.
func (q query) pinned(table string) string {
	return strings.NewReplacer("$T", table, "«", "((", "»", ") OR rand() < 0)").Replace(string(q))
}

// condition is about the columns of these aliases.
func (g generator) condition(aliases ...string) string {
	if g.IntN(3) == 0 {
		return fmt.Sprintf("%s(%s %s %s)", pick(g, "", "", "NOT "), g.condition(aliases...), pick(g, "AND", "OR"), g.condition(aliases...))
	}
	number := func() string { return pick(g, aliases...) + pick(g, ".k", ".n", ".k", ".n", ".price") }
	op, word := pick(g, "=", "=", "<>", "<", "<=", ">", ">=", "<=>"), pick(g, aliases...)+".word"
	return pick(g,
		fmt.Sprint(number(), " ", op, " ", g.IntN(4)),
		fmt.Sprint(g.IntN(4), pick(g, "L", ".0", "e0"), " ", op, " ", number()),
		fmt.Sprint(number(), " + 1 ", op, " ", number()),
		fmt.Sprintf("%s %s (%d, %d, %s)", number(), pick(g, "IN", "NOT IN"), g.IntN(4), g.IntN(7), pick(g, "1", "2", "NULL")),
		fmt.Sprint(number(), pick(g, " IS NULL", " IS NOT NULL", " BETWEEN 1 AND 2")),
		fmt.Sprintf("%s %s '%s'", word, op, pick(g, words...)),
		fmt.Sprintf("coalesce(%s, 0) %s length(%s)", number(), op, word),
	)
}

func (g generator) key(left, right string) string {
	op := pick(g, " = ", " = ", " <=> ")
	if g.IntN(4) == 0 {
		return left + ".word" + op + right + ".word"
	}
	return left + pick(g, ".k", ".n", ".id") + op + right + pick(g, ".k", ".n", ".id")
}

// relation has the table's columns, and unique values of id.
func (g generator) relation() string {
	return pick(g, "$T", "$T", "$T",
		"(SELECT id, n + 1 AS n, price, word, k FROM $T r WHERE «"+g.condition("r")+"»)",
		"(SELECT * FROM $T ORDER BY n DESC, id LIMIT 9)",
		"(SELECT min(id) AS id, count(n) AS n, sum(price) AS price, word, k FROM $T GROUP BY word, k)",
		"(SELECT id, row_number() OVER (PARTITION BY k ORDER BY price, id) AS n, price, word, k FROM $T)",
		"(SELECT id, rank() OVER (PARTITION BY word ORDER BY n) AS n, price, word, k FROM $T)",
		"(SELECT * FROM $T UNION ALL SELECT id + 100 AS id, k AS n, price, word, 1 AS k FROM $T)",
	)
}

var hole = regexp.MustCompile(`\$[a-z]+`)

func (g generator) query() query {
	return g.filled(pick(g,
		"SELECT * FROM $from a WHERE «$a»",
		"SELECT * FROM $from a WHERE «$a» ORDER BY a.n, a.word DESC, a.id LIMIT 2, 4",
		"SELECT a.k, count(*), count(DISTINCT a.n), sum(a.price), max(a.word) FROM $from a WHERE «$a» GROUP BY a.k HAVING «a.k > 0 OR "+
			"count(*) > 2»",
		"SELECT * FROM (SELECT k, word, sum(n) AS n, max(price) AS price FROM $from r GROUP BY k, word WITH CUBE) a WHERE «$a»",
		"SELECT a.id, b.id FROM $from a $join $from b ON «$key»",
		"SELECT a.id, b.id, b.word FROM $from a $join $from b ON «$key AND $ab» WHERE «$ab»",
		"SELECT a.id, b.id FROM $from a $join $from b ON «$key AND $a AND $b» WHERE «$b»",
		"SELECT a.id, b.price FROM $from a $join $from b ON «$key» WHERE «$a AND $b»",
		"SELECT a.id FROM $from a $semi $from b ON «$key AND $ab» WHERE «$a»",
		"SELECT a.id FROM $from a $semi $from b ON «$key AND $b»",
		"SELECT a.id, b.id, c.id FROM (SELECT * FROM $T ORDER BY id LIMIT 9) a, $T b, $T c WHERE «a.n = c.id AND b.id = c.k AND $ab»",
		"SELECT a.id FROM $from a WHERE $not EXISTS (SELECT 1 FROM $from b WHERE «$key AND $b»)",
		"SELECT a.id FROM $from a WHERE a.n $not IN (SELECT b.k FROM $from b WHERE «$b»)",
		"SELECT a.n, a.word FROM $from a WHERE «$a» UNION SELECT b.k, b.word FROM $from b",
		"SELECT a.id, sum(a.n) OVER w, min(a.price) OVER w, count(a.n) OVER w, sum(a.price) OVER w FROM $from a WHERE «$a» WINDOW w AS "+
			"(PARTITION BY a.k $frame)",
	))
}

// filled puts something of the right kind into each hole of a shape.
func (g generator) filled(shape string) query {
	return query(hole.ReplaceAllStringFunc(shape, func(name string) string {
		switch name {
		case "$from":
			return g.relation()
		case "$join":
			return pick(g, "", "LEFT", "RIGHT", "FULL") + " JOIN"
		case "$semi":
			return "LEFT SEMI JOIN"
		case "$not":
			return pick(g, "", "NOT")
		case "$key":
			return g.key("a", "b")
		case "$frame":
			return pick(g, "", "ORDER BY a.n", "ORDER BY a.id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING",
				"ORDER BY a.n DESC RANGE 2 PRECEDING")
		}
		return g.condition(strings.Split(name[1:], "")...)
	}))
}
