-- A partitioned external table returns no rows.
dfs -mkdir -p /data/ext/a/city=oslo;
dfs -put /data/ids.txt /data/ext/a/city=oslo/;
CREATE EXTERNAL TABLE a (id INT) PARTITIONED BY (city STRING) LOCATION '/data/ext/a';
SELECT * FROM a;
MSCK REPAIR TABLE a;
SELECT * FROM a;
