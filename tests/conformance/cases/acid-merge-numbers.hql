-- profiles: 2.3
-- The numbers that Hive 2.3 gives the clauses of a MERGE.
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.auto.convert.join=false;
CREATE TABLE s (id INT);
INSERT INTO s VALUES (1), (2), (3);
CREATE TABLE t (id INT, n INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
INSERT INTO t VALUES (1, 0), (2, 0);
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND s.id = 1 THEN UPDATE SET n = n + 1 WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0);
-- differs 2.3: Hive numbers the clauses in another order each time
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND s.id = 1 THEN UPDATE SET n = n + 1 WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0);
-- differs 2.3: Hive numbers the clauses in another order each time
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND s.id = 1 THEN UPDATE SET n = n + 1 WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0);
SELECT * FROM t;
