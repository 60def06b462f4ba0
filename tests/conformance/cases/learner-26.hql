-- COUNT says 0 while the files hold rows.
SET hive.compute.query.using.stats=true;
CREATE TABLE a (id INT);
dfs -put /data/ids.txt /user/hive/warehouse/a/;
SELECT count(*) FROM a;
ANALYZE TABLE a COMPUTE STATISTICS;
SELECT count(*) FROM a;
