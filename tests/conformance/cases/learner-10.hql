-- Quotes do not protect commas, and the cure turns every column into STRING.
CREATE TABLE a (id INT, name STRING, city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/pets_quoted.csv' INTO TABLE a;
SELECT * FROM a;
CREATE TABLE b (id INT, name STRING, city STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
LOAD DATA LOCAL INPATH '/data/pets_quoted.csv' INTO TABLE b;
DESCRIBE b;
