-- profiles: 3.1-tez 4
-- Joins with no key of a bucketed table, such as that with the count of NULLs for a NOT IN.
SET hive.disable.unsafe.external.table.operations=false;
CREATE EXTERNAL TABLE buyers (k INT, v STRING, city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/jobs/buyers.csv' INTO TABLE buyers;
CREATE TABLE four (k INT, v STRING, n INT) CLUSTERED BY (k) INTO 4 BUCKETS;
INSERT INTO four SELECT k, v, k * 3 FROM buyers;
CREATE TABLE pair (k INT, v STRING, n INT) CLUSTERED BY (k, v) INTO 4 BUCKETS;
INSERT INTO pair SELECT k, v, k * 3 FROM buyers;
CREATE TABLE plain AS SELECT k, v FROM buyers WHERE k < 5;
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM four b);
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM plain b);
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM buyers b);
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.n NOT IN (SELECT b.k FROM plain b);
EXPLAIN EXTENDED SELECT a.k FROM four a WHERE a.n NOT IN (SELECT b.k FROM plain b);
EXPLAIN EXTENDED SELECT a.n FROM pair a WHERE a.k NOT IN (SELECT b.k FROM plain b);
EXPLAIN EXTENDED SELECT a.v FROM pair a WHERE a.k NOT IN (SELECT b.k FROM plain b);
EXPLAIN EXTENDED SELECT a.v FROM plain a WHERE a.k NOT IN (SELECT b.k FROM four b);
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM plain b WHERE b.v = a.v);
EXPLAIN EXTENDED SELECT a.k, b.v FROM four a CROSS JOIN plain b;
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k > (SELECT avg(k) FROM plain);
CREATE TABLE large AS SELECT a.k, b.v FROM buyers a, buyers b;
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM large b);
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k > (SELECT avg(k) FROM large);
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.n > (SELECT avg(k) FROM plain);
EXPLAIN EXTENDED SELECT a.k, b.v FROM four a CROSS JOIN large b;
EXPLAIN EXTENDED SELECT a.k, b.v FROM plain b JOIN four a ON a.k < b.k;
-- differs 3.1-tez: Hive 3.1 on Tez loses rows of a bucketed table in a join with no key, which 4 mends
CREATE TABLE kept AS SELECT a.k, a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM plain b);
-- differs 3.1-tez: Hive 3.1 on Tez loses rows of a bucketed table in a join with no key, which 4 mends
CREATE TABLE product AS SELECT a.k, b.v FROM four a CROSS JOIN plain b;
SET hive.convert.join.bucket.mapjoin.tez=false;
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM plain b);
SET hive.convert.join.bucket.mapjoin.tez=true;
SET hive.disable.unsafe.external.table.operations=true;
EXPLAIN EXTENDED SELECT a.v FROM four a WHERE a.k NOT IN (SELECT b.k FROM plain b);
