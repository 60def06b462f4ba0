CREATE TABLE p (id INT, item STRING) PARTITIONED BY (k INT) STORED AS PARQUET;
INSERT INTO p PARTITION (k=1) VALUES (1, 'mug');
-- Even without CASCADE, the old partition's files are searched for the new name.
ALTER TABLE p CHANGE item thing STRING;
SELECT * FROM p;
SELECT count(thing) FROM p;
INSERT INTO p PARTITION (k=1) VALUES (2, 'rug');
SELECT * FROM p;
ALTER TABLE p CHANGE thing item STRING;
SELECT * FROM p;
