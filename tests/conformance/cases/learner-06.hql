-- The partition column is also in the column list (10035).
CREATE TABLE a (id INT, city STRING) PARTITIONED BY (city STRING);
CREATE TABLE a (id INT) PARTITIONED BY (city STRING);
