package workspace_test

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"testing"

	"hivelab/engine/catalog"
	"hivelab/engine/enginetest"
	"hivelab/engine/transfer/workspace"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

var addSamples = flag.String("add-samples", "", "write the samples of this new `version`; older ones are never rewritten")

// The samples hold the warehouse that these two scripts build.
const (
	sampleStart = `
		CREATE DATABASE shop COMMENT 'é';
		CREATE TABLE shop.orders (id INT COMMENT 'the key', price DECIMAL(6,2), tags ARRAY<STRING>)
		PARTITIONED BY (city STRING) CLUSTERED BY (id) SORTED BY (id DESC) INTO 2 BUCKETS
		ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|' TBLPROPERTIES ('owner'='us');
		SET hive.exec.dynamic.partition.mode=nonstrict;
		SET hivevar:least=2;
		INSERT INTO shop.orders PARTITION (city) SELECT 1, 1.50, array('a', 'b'), 'Pune' UNION ALL SELECT 2, 2.25, array('c'), 'a/b';
		CREATE TABLE gone (n INT);`
	sampleEnd = `
		INSERT INTO shop.orders PARTITION (city) SELECT id + 2, price * 2, tags, CAST(NULL AS STRING) FROM shop.orders;
		CREATE VIEW shop.big AS SELECT id FROM shop.orders WHERE price > 2;
		CREATE EXTERNAL TABLE shop.outside (s STRING) STORED AS TEXTFILE LOCATION '/kept' TBLPROPERTIES ('note'='x');
		DROP TABLE gone;`
	sampleScript = "SELECT * FROM shop.big;"
)

func sample(t *testing.T, name string) []byte {
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestTheSamplesOfEveryVersionOpen(t *testing.T) {
	for _, version := range []string{"1"} {
		lab := enginetest.Open(t, catalog.Hive4, "")
		file, _, fileErr := workspace.Read(t.Context(), bytes.NewReader(sample(t, "workspace-"+version+".hivelab")))
		segments := append(sample(t, "segment-"+version+"-0"), sample(t, "segment-"+version+"-1")...)
		saved, _, savedErr := workspace.Read(t.Context(), bytes.NewReader(segments))
		linked, linkErr := workspace.ReadLink(t.Context(), lab.State(), string(sample(t, "link-"+version+".txt")))
		if err := errors.Join(fileErr, savedErr, linkErr); err != nil {
			t.Fatal(err)
		}
		enginetest.Equal(t, saved.Added != nil && saved.Added.HDFS.Exists("/mine.txt"), true)
		for _, opened := range []workspace.Workspace{file, saved, linked} {
			if err := lab.Restart("Sample", opened.State, opened.Exact); err != nil {
				t.Fatal(err)
			}
			enginetest.Equal(t, opened.Script, sampleScript)
			enginetest.Equal(t, opened.State.Settings.Version, catalog.Hive3)
			enginetest.Equal(t, lab.Rows("SELECT concat(id, ':', CAST(price * 100 AS INT), tags[0], city) AS s FROM shop.orders ORDER BY s"),
				"1:150aPune; 2:225ca/b; 3:300a__HIVE_DEFAULT_PARTITION__; 4:450c__HIVE_DEFAULT_PARTITION__")
			enginetest.Equal(t, lab.Rows("SELECT count(*) FROM shop.big WHERE id > ${hivevar:least}"), "2")
			enginetest.Equal(t, lab.Rows("SHOW TABLES"), "")
			enginetest.Contains(t, lab.Rows("SHOW CREATE TABLE shop.orders"), "the key", "id DESC", "INTO 2 BUCKETS", "'owner'='us'")
			enginetest.Contains(t, lab.Rows("DESCRIBE FORMATTED shop.outside"), "EXTERNAL_TABLE", "/kept")
		}
	}
}

func TestAddSamples(t *testing.T) {
	if *addSamples == "" {
		t.Skip("only with -add-samples")
	}
	add := func(name string, content []byte, err error) {
		if _, exists := os.Stat("testdata/" + name); err != nil || exists == nil {
			t.Fatalf("%s exists or could not be made: %v", name, err)
		}
		if err := os.WriteFile("testdata/"+name, content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	lab := enginetest.Open(t, catalog.Hive3, "")
	base := lab.State()
	added := vfs.Snapshot{}.Edit(vfs.Options{})
	if err := added.Put("/mine.txt", vfs.Text("kept")); err != nil {
		t.Fatal(err)
	}
	var journal workspace.Journal
	var last workspace.Workspace
	for index, script := range []string{sampleStart, sampleEnd} {
		lab.Must(script)
		last = workspace.Workspace{Title: "Sample", Script: sampleScript, State: lab.State()}
		var segment bytes.Buffer
		saved := last
		saved.Added = &warehouse.State{HDFS: added.Snapshot()}
		err := journal.Append(t.Context(), &segment, saved)
		add("segment-"+*addSamples+[]string{"-0", "-1"}[index], segment.Bytes(), err)
	}
	var file bytes.Buffer
	err := workspace.Write(t.Context(), &file, last)
	add("workspace-"+*addSamples+".hivelab", file.Bytes(), err)
	link, err := workspace.WriteLink(t.Context(), base, last)
	add("link-"+*addSamples+".txt", []byte(link), err)
}
