-- MSCK does not find the directories, or does not forget them.
dfs -mkdir -p /data/ext/a/2024 /data/ext/a/yr=2023;
CREATE EXTERNAL TABLE a (id INT) PARTITIONED BY (yr INT) LOCATION '/data/ext/a';
SET hive.msck.path.validation=skip;
MSCK REPAIR TABLE a;
dfs -rm -r /data/ext/a/yr=2023;
MSCK REPAIR TABLE a;
MSCK REPAIR TABLE a SYNC PARTITIONS;
