-- The header line becomes a row.
CREATE TABLE a (id INT, name STRING, city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/pets_header.csv' INTO TABLE a;
SELECT * FROM a;
ALTER TABLE a SET TBLPROPERTIES ('skip.header.line.count'='1');
SELECT * FROM a;
