package prose_test

import (
	"testing"

	. "hivelab/engine/enginetest"
	"hivelab/engine/explain/prose"
)

func TestAPageRunsOnceItsProseIsCommentedOut(t *testing.T) {
	const page = `Pets, and where they're kept

Create the table first:

create table pets (id INT,

  name STRING)
;2. Load some rows; two will do
Insert them like this

INSERT INTO pets VALUES (1, 'a;b'), (2, 'c');  that's all
Set aside a minute to look
SELECT * FROM pets`
	lab := Open(t, "3.1", "")
	failure := lab.Try(page).Error
	prose.Offer(page, failure)
	Equal(t, lab.Rows(failure.Fixes[0].Apply(page)), "1,a;b; 2,c")
}

func TestAMistypedStatementIsNotProse(t *testing.T) {
	for _, script := range []string{
		"SELEC 1;\nSELECT 2;",
		"CREAT TABLE t (\n  id INT\n);\nSELECT 2;",
		"Some words\n\nand more words",
		"SELECT 1 FORM t;\nSome words\n\nand more words",
	} {
		failure := Open(t, "3.1", "").Try(script).Error
		hint := failure.Hint
		prose.Offer(script, failure)
		Equal(t, failure.Hint, hint)
	}
}
