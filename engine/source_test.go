package engine_test

import (
	"testing"

	. "hivelab/engine/enginetest"
	"hivelab/engine/samples"
)

func TestSourceRunsAFileWithItsVariables(t *testing.T) {
	lab := Open(t, "3.1", "")
	lab.Put("/make.hql", "SET hivevar:n=7;\nCREATE TABLE t (v INT);\nINSERT INTO t VALUES (${hivevar:n});\nSELECT * FROM t;")
	Equal(t, lab.Rows("SOURCE /make.hql"), "7")
	Equal(t, lab.Rows("SELECT v + ${n} FROM t"), "14")
}

func TestASourceThatFailsNamesItsLineAndChangesNothing(t *testing.T) {
	lab := Open(t, "3.1", "")
	lab.Put("/bad.hql", "CREATE TABLE t (v INT);\nSELECT nope FROM t;")
	lab.Put("/loop.hql", "SOURCE /loop.hql;")
	Contains(t, lab.Try("SOURCE /bad.hql").Error.Message, "Line 2 of `/bad.hql`")
	Contains(t, lab.Try("SOURCE /loop.hql").Error.Message, "sources itself")
	Equal(t, lab.Try("SOURCE /absent.hql").Error.Fixes[0].CreateFile.Path, "/absent.hql")
	Equal(t, lab.Rows("SHOW TABLES"), "")
}

func TestAMissingSampleTableIsOneFixAway(t *testing.T) {
	for _, version := range Versions {
		for _, sample := range samples.Tables() {
			lab, script := Open(t, version, ""), "SELECT * FROM "+sample.Name
			if lab.Must(lab.Try(script).Error.Fixes[0].Apply(script)).RowCount == 0 {
				t.Errorf("%s is empty on %s", sample.Name, version)
			}
		}
	}
}
