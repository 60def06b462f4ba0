-- LOAD into a bucketed table does something else.
CREATE TABLE a (id INT) CLUSTERED BY (id) INTO 4 BUCKETS;
-- differs 3.1: Hive 3.1 shuffles by the bucketing version of the source, not of the target, which Hive 4 mends
LOAD DATA LOCAL INPATH '/data/ids.txt' INTO TABLE a;
-- differs 3.1: Hive 3.1 loses the OVERWRITE, which Hive 4 mends
LOAD DATA LOCAL INPATH '/data/ids.txt' OVERWRITE INTO TABLE a;
-- differs 3.1: follows from the lost OVERWRITE
SELECT id FROM a;
