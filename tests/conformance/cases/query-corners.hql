CREATE TABLE commas (id INT, code CHAR(5)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO commas VALUES (1, 'ab'), (2, NULL), (3, 'c');
-- Only the calls over the last window are named after their functions.
CREATE TABLE w1 AS SELECT id, row_number() OVER (ORDER BY id), sum(id) OVER (), lag(id, 1) OVER (ORDER BY id), count(*) OVER (), rank() OVER (ORDER BY id), ntile(2) OVER (ORDER BY id), 1 + sum(id) OVER (ORDER BY id) FROM commas;
DESCRIBE w1;
CREATE TABLE w2 AS SELECT sum(id) OVER (), rank() OVER (ORDER BY id) FROM commas;
DESCRIBE w2;
SELECT upper(code), lower(code), concat(code, code), code, upper(CAST('a' AS CHAR(3))), CAST(upper(code) AS CHAR(7)) FROM commas;
SELECT u FROM (SELECT upper(code) AS u FROM commas) t;
SELECT upper(code) AS u FROM commas ORDER BY u;
SELECT min(array(length(code), id)), max(array(length(code), id)), min(struct(code, id)).col2, max(struct(code, id)).col2 FROM commas;
SET hive.groupby.skewindata=true;
SELECT count(DISTINCT id), count(DISTINCT code) FROM commas;
SELECT code, count(DISTINCT id), sum(id) FROM commas GROUP BY code;
SET hive.groupby.skewindata=false;
CREATE TABLE words (word STRING);
INSERT INTO words VALUES ('it''s');
INSERT INTO words VALUES ('a' 'b');
CREATE TABLE daily (id INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/daily' INTO TABLE daily;
-- A job samples whole splits, and small files share one.
SELECT count(*) FROM daily TABLESAMPLE(10 PERCENT);
SELECT sum(id) FROM daily TABLESAMPLE(5B);
CREATE TABLE picked (id INT);
SET mapreduce.job.reduces=3;
SET hive.auto.convert.join=false;
INSERT OVERWRITE TABLE picked SELECT d.id FROM daily d WHERE d.id IN (SELECT c.id FROM commas c);
INSERT OVERWRITE TABLE picked SELECT d.id FROM daily d WHERE NOT EXISTS (SELECT 1 FROM commas c WHERE c.id = d.id);
-- A window with no PARTITION BY sends every row to the first reducer.
INSERT OVERWRITE TABLE picked SELECT rank() OVER (ORDER BY id) FROM daily;
INSERT OVERWRITE TABLE picked SELECT sum(id) OVER () FROM daily;
