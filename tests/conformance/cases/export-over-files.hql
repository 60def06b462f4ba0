-- An export to a directory that has other files.
CREATE TABLE t (id INT);
INSERT INTO t VALUES (1);
dfs -mkdir -p /data/mixed/data;
dfs -cp /data/inbox/b.csv /data/mixed/data/;
-- differs 3.1 3.1-tez 4: Hive exports among the files that are there
EXPORT TABLE t TO '/data/mixed';
EXPORT TABLE t TO '/data/inbox';
