-- A dynamic insert makes a flood of small files.
SET hive.exec.dynamic.partition.mode=nonstrict;
SET mapreduce.job.reduces=3;
CREATE TABLE s (id INT);
LOAD DATA LOCAL INPATH '/data/ids.txt' INTO TABLE s;
CREATE TABLE a (id INT) PARTITIONED BY (k INT);
INSERT OVERWRITE TABLE a PARTITION (k) SELECT id, id % 2 FROM s DISTRIBUTE BY id;
INSERT OVERWRITE TABLE a PARTITION (k) SELECT id, id % 2 AS k FROM s DISTRIBUTE BY k;
