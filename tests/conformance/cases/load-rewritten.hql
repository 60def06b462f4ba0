-- Vectorised MapReduce in Hive 3.1 hashes with version 1, whatever the table says.
SET hive.vectorized.execution.enabled=false;
CREATE TABLE p (id INT, name STRING) PARTITIONED BY (city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/pets.csv' INTO TABLE p;
INSERT INTO p PARTITION (city) VALUES (7, 'gus', 'rome');
LOAD DATA LOCAL INPATH '/data/pets.csv' INTO TABLE p PARTITION (city);
LOAD DATA INPATH '/data/inbox/b.csv' INTO TABLE p;
SELECT * FROM p;
CREATE TABLE two (id INT, name STRING) PARTITIONED BY (yr INT, city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/pets.csv' INTO TABLE two PARTITION (yr=2024, city);
LOAD DATA LOCAL INPATH '/data/pets.csv' INTO TABLE two PARTITION (yr=2025);
CREATE TABLE b (id INT, name STRING, city STRING) PARTITIONED BY (k INT) CLUSTERED BY (id) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' TBLPROPERTIES ('skip.header.line.count'='1');
-- differs 3.1: Hive 3.1 shuffles by the bucketing version of the source, not of the target, which Hive 4 mends
LOAD DATA LOCAL INPATH '/data/pets_header.csv' INTO TABLE b PARTITION (k=1);
CREATE TABLE flat (town STRING, mm INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA INPATH '/data/tree/year=2021' INTO TABLE flat;
CREATE TABLE named (id INT) CLUSTERED BY (id) INTO 2 BUCKETS;
SET hive.strict.checks.bucketing=false;
dfs -put /data/ids.txt /data/000001_0;
LOAD DATA INPATH '/data/000001_0' INTO TABLE named;
