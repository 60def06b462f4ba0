package api_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"hivelab/engine/api"
	. "hivelab/engine/enginetest"
)

type input = map[string]any

// client is one lab of an engine, asked as the site asks it.
type client struct {
	t       *testing.T
	handler http.Handler
	lab     string
}

// reply is parsed JSON.
type reply struct{ value any }

// at follows a path such as "results.0.rows", and returns what is there as JSON, or a string as it is.
func (r reply) at(path string) string {
	value := r.value
	for key := range strings.SplitSeq(path, ".") {
		index, _ := strconv.Atoi(key)
		if list, is := value.([]any); is && index < len(list) {
			value = list[index]
		} else {
			fields, _ := value.(map[string]any)
			value = fields[key]
		}
	}
	if text, is := value.(string); is {
		return text
	}
	text, _ := json.Marshal(value)
	return string(text)
}

func open(t *testing.T, script string) *client {
	t.Helper()
	c := &client{t: t, handler: api.NewHandler()}
	c.lab = c.call("open", input{"hive": "3.1"}).at("lab")
	if failure := c.call("run", input{"script": script}).at("results"); strings.Contains(failure, `"error"`) {
		t.Fatal(failure)
	}
	return c
}

func (c *client) post(operation, query, body string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	c.handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/"+operation+"?lab="+c.lab+query, strings.NewReader(body)))
	return recorder
}

func (c *client) send(operation, query, body string) (int, reply) {
	recorder := c.post(operation, query, body)
	var answer reply
	_ = json.Unmarshal(recorder.Body.Bytes(), &answer.value)
	return recorder.Code, answer
}

func (c *client) call(operation string, fields input) reply {
	c.t.Helper()
	body, _ := json.Marshal(fields)
	status, answer := c.send(operation, "", string(body))
	if status != http.StatusOK {
		c.t.Fatalf("%s: %s", operation, answer.at("message"))
	}
	return answer
}

const numbers = "CREATE TABLE n (v INT); INSERT INTO n VALUES (1), (2), (NULL);"

func TestLongAnswersComeInPages(t *testing.T) {
	c := open(t, numbers)
	first := c.call("run", input{"script": "SELECT v FROM n", "pageRows": 2})
	Equal(t, first.at("results.0.rows"), `[["1"],["2"]]`)
	Equal(t, first.at("results.0.rowCount"), "3")
	Equal(t, c.call("rows", input{"result": json.Number(first.at("results.0.id")), "offset": 2, "limit": 9}).at("rows"), "[[null]]")
}

func TestAnErrorIsPlacedAsAnEditorCounts(t *testing.T) {
	failure := open(t, numbers).call("run", input{"script": "SELECT '😀';\nSELECT nope FROM n"})
	Equal(t, failure.at("results.1.error.code"), "10004")
	Equal(t, failure.at("results.1.error.line"), "2")
	Equal(t, failure.at("results.1.error.span"), `{"from":20,"to":24}`)
}

func TestACursorRunsItsOwnStatement(t *testing.T) {
	c := open(t, "")
	for cursor, want := range map[int]string{0: "1", 9: "1", 10: "2", 20: "2", 21: "3", 30: "3"} {
		ran := c.call("run", input{"script": "SELECT 1;\nSELECT 2; \nSELECT 3;", "range": input{"from": cursor, "to": cursor}})
		Equal(t, ran.at("results.0.rows.0.0")+ran.at("results.1"), want+"null")
	}
}

func TestASecondRunAsksOnlyIfOtherWorkWouldGo(t *testing.T) {
	c := open(t, numbers)
	again := input{"script": numbers + "SELECT count(*) FROM n", "rerun": "ask"}
	Equal(t, c.call("run", again).at("results.2.rows.0.0"), "3")
	c.call("run", input{"script": "ALTER TABLE n SET TBLPROPERTIES ('a'='b')"})
	held := c.call("run", again)
	Contains(t, held.at("losses.0"), "a change to `n`")
	Equal(t, held.at("results"), "[]")
	again["rerun"] = "always"
	Equal(t, c.call("run", again).at("results.2.rows.0.0"), "3")
}

func TestUndoShowsTheSameRowsAfterAReload(t *testing.T) {
	c := open(t, "SELECT rand(), current_timestamp(); SELECT 2")
	rows := c.call("goto", input{"step": 1}).at("result.rows")
	reloaded := open(t, "")
	reloaded.send("restore", "", c.post("workspace", "", "{}").Body.String())
	Equal(t, reloaded.call("goto", input{"step": 2}).at("result.rows"), `[["2"]]`)
	Equal(t, reloaded.call("goto", input{"step": 1}).at("result.rows"), rows)
}

func TestSteppingGoesOnWithAStatementThatWasAdded(t *testing.T) {
	c := open(t, "")
	step := func(script string) string {
		return c.call("run", input{"script": script, "step": true, "rerun": "ask"}).at("results.0.title")
	}
	script := "CREATE TABLE t (a INT); SELECT * FROM t;"
	Contains(t, step(script), "CREATE")
	Contains(t, step(script), "SELECT")
	script += "INSERT INTO t VALUES (1); SELECT * FROM t;"
	Contains(t, step(script), "INSERT")
	Equal(t, c.call("goto", input{"step": 1, "script": script}).at("next.from"), "24")
	c.call("goto", input{"step": 3})
	Contains(t, step(script), "SELECT")
	Contains(t, step(script), "CREATE")
	Equal(t, c.call("run", input{"script": "SELECT count(*) FROM t"}).at("results.0.rows.0.0"), "0")
}

func TestAFileIsShownAsBytesAndAsRows(t *testing.T) {
	c := open(t, "CREATE TABLE t (id INT, n INT) PARTITIONED BY (k INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','; "+
		"ALTER TABLE t ADD PARTITION (k=5)")
	const path = "/user/hive/warehouse/t/k=5/a.csv"
	c.send("put", "&disk=hdfs&path="+path, "1,x\n")
	file := c.call("file", input{"disk": "hdfs", "path": path})
	Equal(t, file.at("lines.0.pieces.1.kind"), "delimiter")
	Contains(t, file.at("lines.0.cells.1.nullReason"), "int")
	Equal(t, file.at("columns.2.role")+file.at("lines.0.cells.2.value"), "partition5")
	Equal(t, c.call("text", input{"disk": "hdfs", "path": path}).at("text"), "1,x\n")
}

func TestAResetCanBeUndone(t *testing.T) {
	c := open(t, numbers)
	Equal(t, c.call("reset", nil).at("step"), "3")
	Equal(t, c.call("tables", nil).at("tables"), "[]")
	c.call("goto", input{"step": 2})
	Equal(t, c.call("tables", nil).at("tables.0.name"), "n")
}

func TestBadRequestsAreRefusedInWordsAndChangeNothing(t *testing.T) {
	c := open(t, numbers)
	before := c.call("status", nil).at("revision")
	for _, each := range [][3]string{
		{"nope", "{}", "no operation"},
		{"run", "{", "not valid"},
		{"goto", `{"step":99}`, "not on the timeline"},
		{"run", `{"script":"` + strings.Repeat("x;", 8<<20) + `x"}`, "over 16 MB"},
		{"run", `{"script":"` + strings.Repeat("x;", 200_001) + `"}`, "over 200,000 statements"},
		{"rows", `{"result":99}`, "no longer kept"},
		{"configure", `{"hive":"1.2"}`, "Choose 2.3, 3.1, 3.1-tez, 3.1-acid or 4"},
		{"file", `{"disk":"hdfs","path":"/user"}`, "no file"},
		{"remove", `{"disk":"tape","path":"/user"}`, "no disk"},
		{"route", `{"table":"nope"}`, "no table"},
	} {
		status, answer := c.send(each[0], "", each[1])
		Equal(t, status >= http.StatusBadRequest, true)
		Contains(t, answer.at("message"), each[2])
	}
	Equal(t, c.call("status", nil).at("revision"), before)
}
