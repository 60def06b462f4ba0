// Package generate makes up a table of sales, of any size, to try layouts on.
package generate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/types"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// The bounds of Options. MaxRows keeps the file within the limit on files.
const (
	MaxRows = 20_000_000
	MaxDays = 10_000
)

// Options describe the data. The same options always give the same rows.
type Options struct {
	Rows int64 `json:"rows"`
	// Days is how many days the rows span, in order, from 1 January 2024.
	Days int64 `json:"days"`
	// Skewed gives half the rows to one customer, and half to one country.
	Skewed bool `json:"skewed"`
}

// Table is a file for the local disk, and the script that loads it.
type Table struct {
	Path    string
	Content *vfs.Content
	Script  string
}

var (
	countries  = strings.Fields("US IN BR DE JP GB FR MX ID NG CA ES IT KR AU PL TR SE KE CL")
	categories = strings.Fields("books garden games music shoes sports tools toys")
)

const script = `CREATE TABLE %[1]s (
  id BIGINT,
  customer_id INT,
  country STRING,
  category STRING,
  quantity INT,
  amount DECIMAL(8,2),
  day DATE
)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '%[2]s' INTO TABLE %[1]s;
SELECT * FROM %[1]s LIMIT 100;
`

// Sales writes the rows, under a name that is free in the warehouse.
func Sales(ctx context.Context, state *warehouse.State, options Options) (Table, error) {
	if options.Rows < 1 || options.Rows > MaxRows || options.Days < 1 || options.Days > MaxDays {
		return Table{}, fmt.Errorf("Choose from 1 to %s rows, over 1 to %s days.", budget.Count(MaxRows), budget.Count(MaxDays))
	}
	name, tables := "sales", state.Catalog
	for n := 2; tables.Table(tables.Current, name) != nil || state.Local.Exists("/data/"+name+".csv"); n++ {
		name = "sales_" + strconv.Itoa(n)
	}
	content, err := write(ctx, options)
	path := "/data/" + name + ".csv"
	return Table{path, content, fmt.Sprintf(script, name, path)}, err
}

func write(ctx context.Context, options Options) (*vfs.Content, error) {
	const chunkRows, longestRow = 20_000, 56
	var memory budget.Account
	defer memory.Close()
	var chunks [][]byte
	var date []byte
	random, customers := rand.NewPCG(2024, 1), uint64(max(options.Rows/20, 10))
	line, today := make([]byte, 0, chunkRows*longestRow), int64(-1)
	for id := range options.Rows {
		if day := id * options.Days / options.Rows; day != today {
			today, date = day, types.AppendDate(date[:0], types.Days(2024, 1, 1)+day)
		}
		who, what := random.Uint64(), random.Uint64()
		customer, country := who>>32%customers, who>>8&0xffff%uint64(len(countries))
		if options.Skewed {
			customer, country = customer*(who&1), country*(who>>1&1)
		}
		quantity := 1 + int64(what>>8&0xff%5)
		line = append(types.AppendInt(append(types.AppendInt(line, id+1), ','), int64(customer)+1), ',')
		line = append(append(append(append(line, countries[country]...), ','), categories[what%uint64(len(categories))]...), ',')
		line = append(types.AppendInt(line, quantity), ',')
		line = append(types.AppendDecimal(line, types.WideOf(quantity*(199+int64(what>>32%9800))), 2), ',')
		if line = append(append(line, date...), '\n'); (id+1)%chunkRows == 0 || id+1 == options.Rows {
			budget.Advance(ctx, budget.Progress{Rows: id%chunkRows + 1})
			if err := errors.Join(memory.Grow(int64(len(line))), budget.Tick(ctx)); err != nil {
				return nil, err
			}
			chunks, line = append(chunks, append([]byte(nil), line...)), line[:0]
		}
	}
	return vfs.NewContent(chunks...), nil
}
