-- MSCK, with partitions whose directories are there, and are not where their names would put them.
SET hive.msck.path.validation=skip;
CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k INT) LOCATION '/data/t';
ALTER TABLE t ADD PARTITION (k=1) PARTITION (k=10) PARTITION (k=5) LOCATION '/data/t/k=6';
MSCK TABLE t;
ALTER TABLE t ADD PARTITION (k=3) LOCATION '/data/t/third';
-- differs 4: Hive 4 takes a partition for missing if it is in the table's directory under another kind of name
MSCK TABLE t;
ALTER TABLE t DROP PARTITION (k=3);
ALTER TABLE t ADD PARTITION (k=7) LOCATION '/data/t/k=6';
-- differs 4: Hive 4 takes the second partition of one directory for missing
MSCK TABLE t;
ALTER TABLE t DROP PARTITION (k=7);
ALTER TABLE t ADD PARTITION (k=2) LOCATION '/data/t_old/k=2';
INSERT INTO t PARTITION (k=2) VALUES (2);
-- differs 4: Hive 4 forgets a partition whose path only starts like the table's
MSCK REPAIR TABLE t SYNC PARTITIONS;
-- differs 4: follows from the repair above
SELECT * FROM t;
CREATE EXTERNAL TABLE u (id INT) PARTITIONED BY (k INT) LOCATION '/data/u';
ALTER TABLE u ADD PARTITION (k=1) LOCATION '/data/u/k=1/batch';
-- differs 2.3 3.1 3.1-tez 4: Hive reports a directory that is named like a partition which has its files elsewhere
MSCK TABLE u;
-- differs 2.3 3.1 3.1-tez 4: Hive reports that directory again, and changes nothing
MSCK REPAIR TABLE u;
SHOW PARTITIONS u;
INSERT INTO u PARTITION (k=1) VALUES (1);
