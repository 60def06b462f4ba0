package parser_test

import (
	"strings"
	"testing"

	"hivelab/parser"
)

func BenchmarkParse(b *testing.B) {
	const statements = `CREATE TABLE sales (id INT, item STRING, price DECIMAL(6,2)) PARTITIONED BY (day STRING) STORED AS TEXTFILE;
		ALTER TABLE sales ADD PARTITION (day='2024-01-01');
		INSERT OVERWRITE TABLE sales PARTITION (day) SELECT id, upper(item), price * 1.2, day FROM staging WHERE id > 10;
		select s.item, count(*) as n from sales s join items i on s.item = i.name group by s.item order by n desc limit 5;`
	for _, c := range [][2]string{
		{"10,000 statements", strings.Repeat(statements, 2500)},
		{"100,000 rows", "INSERT INTO t VALUES (0, '', 0)" + strings.Repeat(",\n(12345, 'some text', 1.5)", 100_000)},
		{"an error without a repair", "CREATE TABLE sales (id INT, item STRING) PARTITIONED BY (day STRING) CLUSTERED BY (id)"},
	} {
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			for b.Loop() {
				for _, piece := range parser.Split(c[1]) {
					_, _, _ = parser.Parse(piece, parser.Options{Hive: 3})
				}
			}
		})
	}
}
