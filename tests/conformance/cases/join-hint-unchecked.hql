-- profiles: 2.3 3.1
-- With both bucket settings on, MapReduce does not check which side of an outer or semi join a hint names.
CREATE TABLE x (k INT);
INSERT INTO x VALUES (1), (2), (3);
CREATE TABLE y (k INT);
INSERT INTO y VALUES (1), (4);
SET hive.ignore.mapjoin.hint=false;
SET hive.cbo.enable=false;
SET hive.optimize.bucketmapjoin=true;
EXPLAIN EXTENDED SELECT /*+ MAPJOIN(a) */ a.k FROM x a LEFT JOIN y b ON a.k = b.k;
SET hive.optimize.bucketmapjoin.sortedmerge=true;
EXPLAIN EXTENDED SELECT /*+ MAPJOIN(a) */ a.k FROM x a LEFT JOIN y b ON a.k = b.k;
EXPLAIN EXTENDED SELECT /*+ MAPJOIN(b) */ a.k FROM x a FULL JOIN y b ON a.k = b.k;
SELECT /*+ MAPJOIN(a) */ a.k FROM x a LEFT SEMI JOIN y b ON a.k = b.k;
-- differs 2.3 3.1: Hive loses the unmatched rows of the side that it holds in memory
SELECT /*+ MAPJOIN(a) */ count(*) FROM x a LEFT JOIN y b ON a.k = b.k;
