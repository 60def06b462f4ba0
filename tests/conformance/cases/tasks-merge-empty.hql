-- profiles: 2.3 3.1
-- The merge job, where several tasks have written no rows.
CREATE EXTERNAL TABLE parts (id INT, buyer INT, day STRING, item STRING, amount INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/jobs/parts' INTO TABLE parts;
SET mapreduce.input.fileinputformat.split.maxsize=1105;
CREATE TABLE made AS SELECT id FROM parts WHERE id > 500;
CREATE TABLE t (id INT);
INSERT INTO t SELECT id FROM parts WHERE id > 500;
CREATE TABLE p (id INT) PARTITIONED BY (k INT);
INSERT OVERWRITE TABLE p PARTITION (k=1) SELECT id FROM parts WHERE id > 500;
CREATE TABLE one AS SELECT id FROM parts WHERE id = 1;
SET hive.merge.mapredfiles=true;
SET mapreduce.job.reduces=2;
CREATE TABLE reduced AS SELECT id FROM parts WHERE id > 500 DISTRIBUTE BY id;
SET hive.merge.mapfiles=false;
CREATE TABLE kept AS SELECT id FROM parts WHERE id > 500;
