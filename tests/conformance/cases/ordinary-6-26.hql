-- profiles: 2.3 3.1 3.1-tez 3.1-acid 4
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE events (id INT, what STRING, n INT) PARTITIONED BY (d STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
INSERT INTO events PARTITION (d='mon') VALUES (1, 'open', 1);
LOAD DATA LOCAL INPATH '/data/daily/mon.csv' INTO TABLE events PARTITION (d='mon');
INSERT INTO events PARTITION (d) VALUES (5, 'close', 2, 'tue'), (6, 'open', 3, 'mon');
DELETE FROM events WHERE id = 1;
INSERT OVERWRITE TABLE events PARTITION (d='tue') SELECT id, what, n FROM events WHERE d = 'mon' AND n > 2;
SELECT * FROM events;
CREATE TABLE summary STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT d, sum(n) AS n FROM events GROUP BY d;
TRUNCATE TABLE events PARTITION (d='mon');
SELECT d, count(*) FROM events GROUP BY d;
