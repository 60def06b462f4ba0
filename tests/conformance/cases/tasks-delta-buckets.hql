-- profiles: 2.3 3.1
-- The mappers that read a bucketed transactional table.
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.merge.mapfiles=false;
CREATE TABLE b (id INT, n INT) PARTITIONED BY (k INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
INSERT INTO b PARTITION (k=1) VALUES (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0);
INSERT INTO b PARTITION (k=1) VALUES (8, 0), (9, 0);
-- differs 3.1: Hive numbers the mappers by the bytes of its own ORC files
CREATE TABLE first AS SELECT * FROM b;
UPDATE b SET n = 1 WHERE id < 3;
DELETE FROM b WHERE id = 9;
INSERT INTO b PARTITION (k=2) VALUES (10, 0), (11, 0);
SELECT k, n, count(*) FROM b GROUP BY k, n;
-- differs 3.1: Hive numbers the mappers by the bytes of its own ORC files
CREATE TABLE later AS SELECT * FROM b;
