-- profiles: 3.1 3.1-tez 3.1-acid 4
-- The tasks that read and write transactional tables.
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE m (id INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
INSERT INTO m VALUES (1);
INSERT INTO m VALUES (2), (3), (4);
INSERT INTO m VALUES (5), (6);
CREATE TABLE u (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
INSERT INTO u VALUES (1);
INSERT INTO u VALUES (20), (300), (4000), (7), (123456);
CREATE TABLE merged STORED AS TEXTFILE AS SELECT * FROM m;
CREATE TABLE m2 (id INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
INSERT INTO m2 SELECT * FROM m;
CREATE TABLE made STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only') AS SELECT * FROM m;
SET hive.merge.mapfiles=false;
CREATE TABLE from_m STORED AS TEXTFILE AS SELECT * FROM m;
CREATE TABLE from_u STORED AS TEXTFILE AS SELECT * FROM u;
SET hive.merge.mapfiles=true;
SET hive.merge.mapredfiles=true;
SET hive.merge.tezfiles=true;
SET mapreduce.job.reduces=2;
INSERT INTO m2 SELECT * FROM merged DISTRIBUTE BY id;
CREATE TABLE m3 (id INT) PARTITIONED BY (k INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
-- differs 4: Hive estimates the values of the computed partition column, finds few, and adds no shuffle
INSERT INTO m3 PARTITION (k) SELECT id, 1 + id % 1 FROM merged DISTRIBUTE BY id;
INSERT OVERWRITE TABLE m2 SELECT * FROM merged DISTRIBUTE BY id;
CREATE TABLE dealt STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only') AS SELECT * FROM merged DISTRIBUTE BY id;
