-- Columns match by position, so the wrong one names the directories.
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE a (name STRING) PARTITIONED BY (city STRING);
INSERT INTO a PARTITION (city) SELECT 'oslo' AS city, 'ada' AS name;
SHOW PARTITIONS a;
