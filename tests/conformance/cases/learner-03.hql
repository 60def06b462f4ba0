-- LOAD succeeds and every value is NULL.
CREATE TABLE a (id INT, name STRING, city STRING);
LOAD DATA LOCAL INPATH '/data/pets.csv' INTO TABLE a;
SELECT * FROM a;
ALTER TABLE a SET SERDEPROPERTIES ('field.delim'=',');
SELECT * FROM a;
