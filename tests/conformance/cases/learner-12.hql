-- __HIVE_DEFAULT_PARTITION__ appears and resists dropping.
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE a (id INT) PARTITIONED BY (yr INT);
INSERT INTO a PARTITION (yr) SELECT 1, CAST(NULL AS INT);
SHOW PARTITIONS a;
ALTER TABLE a DROP PARTITION (yr='__HIVE_DEFAULT_PARTITION__');
