-- TABLESAMPLE does not return the promised share.
CREATE TABLE a (id INT) CLUSTERED BY (id) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
-- differs 3.1: Hive 3.1 shuffles by the bucketing version of the source, not of the target, which Hive 4 mends
INSERT INTO a VALUES (1),(9),(17),(2);
SELECT * FROM a TABLESAMPLE (BUCKET 2 OUT OF 4 ON id);
SELECT * FROM a TABLESAMPLE (BUCKET 2 OUT OF 8 ON id);
SELECT * FROM a TABLESAMPLE (BUCKET 5 OUT OF 4 ON id);
