-- profiles: 3.1-tez 3.1-acid 4
-- Changes that look up their rows in another table, and the statements about locks.
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE t (id INT, name STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true');
INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd');
CREATE TABLE gone (id INT) STORED AS ORC;
INSERT INTO gone VALUES (2), (3);
SHOW LOCKS;
-- differs 3.1-acid 3.1-tez 4: hivelab has no open transactions to abort
ABORT TRANSACTIONS 999;
-- differs 3.1-acid 3.1-tez: Hive's vectorised map join crashes
DELETE FROM t WHERE id IN (SELECT id FROM gone);
