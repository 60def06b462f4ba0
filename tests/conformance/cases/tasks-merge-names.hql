-- The names of the files that the merge job leaves in dynamic partitions, by format.
CREATE EXTERNAL TABLE sales (id INT, buyer INT, day STRING, item STRING, amount INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/jobs/sales.csv' INTO TABLE sales;
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.optimize.sort.dynamic.partition.threshold=-1;
SET hive.merge.mapredfiles=true;
SET hive.merge.tezfiles=true;
SET mapreduce.job.reduces=3;
CREATE TABLE t (id INT, item STRING) PARTITIONED BY (size STRING) STORED AS TEXTFILE;
INSERT INTO t PARTITION (size) SELECT id, item, if(id < 15, 'few', 'many') FROM sales DISTRIBUTE BY id;
CREATE TABLE o (id INT, item STRING) PARTITIONED BY (size STRING) STORED AS ORC;
-- differs 3.1: as recorded in one process, every task that merges stripes writes 000000_0
INSERT INTO o PARTITION (size) SELECT id, item, if(id < 15, 'few', 'many') FROM sales DISTRIBUTE BY id;
CREATE TABLE r (id INT, item STRING) PARTITIONED BY (size STRING) STORED AS RCFILE;
-- differs 3.1: as recorded in one process, every task that merges stripes writes 000000_0
INSERT INTO r PARTITION (size) SELECT id, item, if(id < 15, 'few', 'many') FROM sales DISTRIBUTE BY id;
