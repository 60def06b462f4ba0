-- The first dynamic insert is refused (10096).
SET hive.exec.dynamic.partition.mode=strict;
CREATE TABLE a (id INT) PARTITIONED BY (city STRING);
INSERT INTO a PARTITION (city) SELECT 1, 'oslo';
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO a PARTITION (city) SELECT 1, 'oslo';
