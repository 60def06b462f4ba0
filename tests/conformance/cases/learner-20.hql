-- Directory names contain %3A and %2F.
CREATE TABLE a (id INT) PARTITIONED BY (slot STRING);
INSERT INTO a PARTITION (slot='Mon 09:30/b') VALUES (1);
SHOW PARTITIONS a;
SELECT * FROM a WHERE slot = 'Mon 09:30/b';
