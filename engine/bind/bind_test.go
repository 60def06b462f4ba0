package bind_test

import (
	"slices"
	"testing"

	"hivelab/engine/bind"
	"hivelab/engine/enginetest"
	"hivelab/engine/exec"
	"hivelab/engine/optimize"
	"hivelab/parser/diag"
)

const shop = `
	CREATE TABLE orders (id INT, item STRING, qty BIGINT) PARTITIONED BY (region STRING);
	INSERT INTO orders PARTITION (region = 'north') VALUES (1, 'mug', 4), (2, 'rug', 1);
	CREATE TABLE items (item STRING, price INT);
	INSERT INTO items VALUES ('mug', 3), ('rug', 70);`

// What Hive refuses, and with which number, is in the conformance cases. This is about what hivelab adds.
func TestErrorsPointAtTheCauseAndTheirFixesWork(t *testing.T) {
	for _, c := range []struct {
		script string
		kind   diag.Kind
		at     string
	}{
		{"SELECT id FROM order_s", bind.KindTableNotFound, "order_s"},
		{"SELECT itme FROM orders", bind.KindColumnNotFound, "itme"},
		{"SELECT o.itme FROM orders o", bind.KindColumnNotFound, "itme"},
		{"SELECT orders.id FROM orders o", bind.KindColumnNotFound, "orders"},
		{"SELECT qty + 1 AS extra FROM orders WHERE extra * 2 > 4", bind.KindColumnNotFound, "extra"},
		{"SELECT item FROM orders o JOIN items i ON o.item = i.item", bind.KindAmbiguousName, "item"},
		{"SELECT item, count(*) FROM orders WHERE id > 0", bind.KindNotGrouped, "item"},
		{"SELECT item, region, count(*) FROM orders GROUP BY item", bind.KindNotGrouped, "region"},
		{"SELECT item, count(*) FROM orders GROUP BY 1", bind.KindNotGrouped, "item"},
		{"SELECT count() FROM orders", bind.KindTypeMismatch, "count()"},
		{"SELECT row_number() FROM orders", bind.KindBadWindow, "row_number()"},
		{"SELECT rank() OVER (ORDER BY id ROWS 1 PRECEDING) FROM orders", bind.KindBadWindow, "ROWS 1 PRECEDING"},
		{"SELECT id FROM orders WHERE qty = item", bind.KindStrictTypes, "qty = item"},
		{"SET hive.mapred.mode=strict; SELECT item FROM items ORDER BY item", bind.KindStrictOrderBy, "item"},
		{"SET hive.mapred.mode=strict; SELECT id FROM orders", optimize.KindStrictPartitionFilter, "orders"},
		{"SET hive.strict.checks.cartesian.product=true; SELECT 1 FROM orders, items", optimize.KindStrictProduct, "items"},
		{"dfs -mkdir /user/hive/warehouse/items/more; SELECT * FROM items", exec.KindNotAFile, "items"},
	} {
		t.Run(c.script, func(t *testing.T) {
			err := enginetest.Open(t, "3.1", shop).Try(c.script).Error
			if err == nil || len(err.Fixes) == 0 {
				t.Fatalf("got %v, want an error with a fix", err)
			}
			enginetest.Equal(t, err.Kind, c.kind)
			enginetest.Equal(t, c.script[err.Span.From:err.Span.To], c.at)
			enginetest.Open(t, "3.1", shop).Must(err.Fixes[0].Apply(c.script))
		})
	}
}

func TestNotesNameSurprisesOnly(t *testing.T) {
	for script, want := range map[string]string{
		"SELECT id FROM orders WHERE item = NULL":                                     bind.NoteComparedToNull,
		"SELECT count(*) FROM orders GROUP BY 1":                                      bind.NoteConstantKey,
		"SELECT * FROM (SELECT id FROM orders ORDER BY id) t":                         bind.NoteOrderIgnored,
		"SELECT id FROM orders WHERE region IS NULL":                                  optimize.NoteNullPartition,
		"SELECT id FROM orders WHERE region = 'north' OR id = 2":                      optimize.NoteNotPruned,
		"dfs -rm /user/hive/warehouse/items/*; SELECT count(*) FROM items":            optimize.NoteStaleCount,
		"dfs -mkdir /user/hive/warehouse/items/x; SELECT max(price) FROM items":       exec.NoteDirectoryIgnored,
		"SELECT count(*) FROM items":                                                  "",
		"SELECT id FROM orders WHERE region = 'north' AND item IS NOT NULL":           "",
		"SELECT id FROM orders WHERE region = 'north' AND id = 1 OR region = 'south'": "",
		"SELECT * FROM (SELECT id FROM orders ORDER BY id LIMIT 1) t":                 "",
	} {
		var got []string
		for _, note := range enginetest.Open(t, "3.1", shop).Must(script).Notes {
			got = append(got, note.ID)
		}
		if want == "" && got != nil || want != "" && !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got notes %q, want %q", script, got, want)
		}
	}
}
