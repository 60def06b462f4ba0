package generate_test

import (
	"testing"

	. "hivelab/engine/enginetest"
	"hivelab/engine/transfer/generate"
)

func TestSalesHaveTheShapeAskedFor(t *testing.T) {
	lab := Open(t, "3.1", "")
	for _, skewed := range []bool{false, true} {
		table, err := generate.Sales(t.Context(), lab.State(), generate.Options{Rows: 20_001, Days: 7, Skewed: skewed})
		Equal(t, err, nil)
		lab.Put(table.Path, string(table.Content.Bytes()))
		lab.Must(table.Script)
	}
	const shape = "SELECT count(DISTINCT id), count(amount), max(day), count(DISTINCT country), round(avg(if(customer_id = 1, 1, 0)), 1) FROM "
	Equal(t, lab.Rows(shape+"sales"), "20001,20001,2024-01-07,20,0.0")
	Equal(t, lab.Rows(shape+"sales_2"), "20001,20001,2024-01-07,20,0.5")

	_, err := generate.Sales(t.Context(), lab.State(), generate.Options{Rows: generate.MaxRows + 1, Days: 1})
	Contains(t, err.Error(), "20,000,000 rows")
}
