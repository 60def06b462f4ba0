package sheet_test

import (
	"strings"
	"testing"

	. "hivelab/engine/enginetest"
	"hivelab/engine/transfer/sheet"
	"hivelab/engine/types"
)

func TestNoCellBecomesAFormula(t *testing.T) {
	for selected, want := range map[string]string{
		"-1.5, '-1.5', NULL, ''":      `-1.5,-1.5,,""`,
		`'=1+1', '\t@x', '+47', '-a'`: "\"'=1+1\",\"'\t@x\",\"'+47\",\"'-a\"",
		`'a,"b"\n', array(1, 2), 'é'`: "\"a,\"\"b\"\"\n\",\"[1,2]\",é",
	} {
		var out strings.Builder
		result := Open(t, "3.1", "").Must("SELECT 1 AS `=name`, " + selected)
		Equal(t, sheet.Write(t.Context(), &out, &result.Result, &types.Hive3), nil)
		header, row, _ := strings.Cut(out.String(), "\r\n")
		Contains(t, header, "\ufeff\"'=name\",_c1")
		Equal(t, row, "1,"+want+"\r\n")
	}
}
