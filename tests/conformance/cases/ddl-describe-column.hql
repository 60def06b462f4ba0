CREATE TABLE t (id INT COMMENT 'key', s STRUCT<a:INT,b:ARRAY<STRING>>);
-- differs 3.1 4: Hive also lists the columns whose statistics are current
DESCRIBE t id;
-- differs 3.1 4: Hive also lists the columns whose statistics are current
DESCRIBE t s;
-- differs 3.1 4: Hive also lists the columns whose statistics are current
DESCRIBE t s.b;
CREATE TABLE u (id INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/crlf.csv' INTO TABLE u;
DESCRIBE u name;
ANALYZE TABLE u COMPUTE STATISTICS;
DESCRIBE u name;
SET hive.stats.column.autogather=false;
INSERT OVERWRITE TABLE u VALUES (1, 'a');
DESCRIBE u name;
CREATE EXTERNAL TABLE e (id INT) LOCATION '/data/inbox';
DESCRIBE e id;
CREATE TABLE p (id INT) PARTITIONED BY (k INT);
INSERT INTO p PARTITION (k=1) VALUES (1);
DESCRIBE p id;
DESCRIBE p PARTITION (k=1) id;
