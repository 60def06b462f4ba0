-- Hive 3 puts the same key in a different bucket.
CREATE TABLE v1 (id INT) CLUSTERED BY (id) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
CREATE TABLE v2 (id INT) CLUSTERED BY (id) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='2');
-- differs 3.1: Hive 3.1 shuffles by the bucketing version of the source, not of the target, which Hive 4 mends
INSERT INTO v1 VALUES (1),(2),(3),(4);
INSERT INTO v2 VALUES (1),(2),(3),(4);
-- differs 3.1: follows from the insert above
SELECT id, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0) FROM v1;
SELECT id, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0) FROM v2;
