-- "Invalid path" for a file that exists.
CREATE TABLE a (id INT);
LOAD DATA INPATH '/data/ids.txt' INTO TABLE a;
LOAD DATA LOCAL INPATH 'hdfs:///data/in/ids.txt' INTO TABLE a;
