-- Too many dynamic partitions (20004).
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.exec.max.dynamic.partitions.pernode=2;
CREATE TABLE a (v STRING) PARTITIONED BY (k INT);
INSERT INTO a PARTITION (k) VALUES ('a',1),('b',2),('c',3),('d',4),('e',5);
