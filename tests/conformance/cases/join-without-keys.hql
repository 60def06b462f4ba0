-- Before Hive 4, inner joins with no key run as one, also where a filter has fixed the key.
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE x (k INT, v STRING);
INSERT INTO x VALUES (1, 'tea'), (2, 'tea'), (3, 'rice');
CREATE TABLE y (k INT, v STRING);
INSERT INTO y VALUES (1, 'tea'), (4, 'rice');
-- Strict checks on 2.3 refuse the optimiser's product, and Hive plans again without it.
EXPLAIN EXTENDED SELECT a.k, c.k FROM x a LEFT JOIN y b ON a.v = b.v LEFT JOIN y c ON b.v = c.v WHERE b.v = 'tea';
SET hive.strict.checks.cartesian.product=false;
EXPLAIN EXTENDED SELECT a.k, c.k FROM x a LEFT JOIN y b ON a.v = b.v LEFT JOIN y c ON b.v = c.v WHERE b.v = 'tea';
EXPLAIN EXTENDED SELECT a.k, b.k, c.k FROM x a, y b, y c;
EXPLAIN EXTENDED SELECT a.k, b.k, c.k FROM x a JOIN y b ON a.k < b.k JOIN y c ON b.k > c.k;
EXPLAIN EXTENDED SELECT a.k, b.k, c.k FROM x a JOIN y b ON a.v = b.v CROSS JOIN y c WHERE b.v = 'tea';
EXPLAIN EXTENDED SELECT a.k, b.k, c.k FROM x a JOIN y b ON a.v = b.v JOIN y c ON b.v = c.v WHERE a.v = 'tea';
EXPLAIN EXTENDED SELECT a.k, b.k, c.k FROM x a RIGHT JOIN y b ON a.v = b.v JOIN y c ON b.v = c.v WHERE b.v = 'tea';
SELECT a.k, b.k AS bk, c.k AS ck FROM x a JOIN y b ON a.k < b.k JOIN y c ON b.k > c.k ORDER BY a.k, bk, ck;
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=3;
CREATE TABLE paired AS SELECT a.k, b.k AS bk FROM x a JOIN y b ON a.v = b.v WHERE a.v = 'tea' AND a.k = 1;
