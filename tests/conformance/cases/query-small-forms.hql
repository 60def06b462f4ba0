SELECT binary('ab'), hex(binary('é')), binary(NULL);
SELECT binary(1);
-- differs 2.3: Hive gives this refusal a number, 10296
SELECT * FROM (VALUES (1), (2)) t (a);
CREATE TABLE p (id INT) PARTITIONED BY (k INT);
INSERT INTO p PARTITION (k=1) VALUES (1);
SET hive.cbo.enable=true;
SELECT count(*) FROM p HAVING count(*) > 0;
SET hive.mapred.mode=strict;
-- differs 2.3 3.1: Hive lets some queries with LIMIT 0 pass the strict check, and each version other ones
SELECT id FROM p LIMIT 0;
SELECT * FROM p WHERE id > 0 LIMIT 0;
