-- A plain SELECT is refused (10056).
SET hive.strict.checks.no.partition.filter=true;
CREATE TABLE a (id INT) PARTITIONED BY (city STRING);
INSERT INTO a PARTITION (city='oslo') VALUES (1);
SELECT max(id) FROM a WHERE id > 0;
SELECT max(id) FROM a WHERE city = 'oslo';
