-- INSERT into a header-skipping table loses a row per file.
CREATE TABLE a (id INT) TBLPROPERTIES ('skip.header.line.count'='1');
INSERT INTO a VALUES (10),(20);
SELECT * FROM a;
