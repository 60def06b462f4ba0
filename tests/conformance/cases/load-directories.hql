CREATE TABLE t (id INT, name STRING, qty INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE p LIKE t;
CREATE TABLE q (id INT) PARTITIONED BY (k INT);
dfs -put /data/ids.txt /data/inbox/_hidden;
dfs -cp /data/inbox /data/one;
dfs -cp /data/inbox /data/two;
dfs -cp /data/inbox /data/three;
dfs -cp /data/inbox /data/four;
dfs -cp /data/inbox /data/five;
dfs -put /data/ids.txt /user/hive/warehouse/t/_own;
LOAD DATA INPATH '/data/one' OVERWRITE INTO TABLE t;
LOAD DATA INPATH '/data/two/*' OVERWRITE INTO TABLE p;
LOAD DATA INPATH '/data/three' INTO TABLE q PARTITION (k=1);
LOAD DATA INPATH '/data/four' INTO TABLE q PARTITION (k=1);
LOAD DATA INPATH '/data/five' OVERWRITE INTO TABLE q PARTITION (k=1);
LOAD DATA LOCAL INPATH '/data/daily' INTO TABLE q PARTITION (k=2);
LOAD DATA LOCAL INPATH '/data/daily' OVERWRITE INTO TABLE q PARTITION (k=1);
LOAD DATA LOCAL INPATH '/data/daily' OVERWRITE INTO TABLE t;
dfs -mkdir /user/hive/warehouse/q/k=3;
dfs -put /data/ids.txt /user/hive/warehouse/q/k=3/a.csv;
dfs -put /data/ids.txt /user/hive/warehouse/q/k=3/old.csv;
LOAD DATA INPATH '/data/inbox' INTO TABLE q PARTITION (k=3);
dfs -mkdir /user/hive/warehouse/q/k=4;
dfs -put /data/ids.txt /user/hive/warehouse/q/k=4/000000_0;
-- differs 2.3: Hive 2.3 fails to rename its file over the old one, which 3.1 mends
INSERT INTO q PARTITION (k=4) VALUES (9);
-- differs 2.3: follows from the insert above
SHOW PARTITIONS q;
