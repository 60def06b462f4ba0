-- LOAD made the source file disappear.
dfs -mkdir -p /data/in;
dfs -put /data/ids.txt /data/in/;
CREATE TABLE a (id INT);
LOAD DATA INPATH '/data/in/ids.txt' INTO TABLE a;
dfs -ls /data/in;
LOAD DATA LOCAL INPATH '/data/ids.txt' INTO TABLE a;
LOAD DATA INPATH '/data/in/ids.txt' INTO TABLE a;
