-- The reducers of groups whose keys Hive reorders, or takes for constants.
CREATE EXTERNAL TABLE sales (id INT, buyer INT, day STRING, item STRING, amount INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/jobs/sales.csv' INTO TABLE sales;
SET mapreduce.job.reduces=5;
CREATE TABLE a1 AS SELECT item, day, count(*) AS n FROM sales GROUP BY day, item WITH CUBE;
CREATE TABLE a2 AS SELECT item, day, count(*) AS n FROM sales GROUP BY item, day WITH ROLLUP;
CREATE TABLE a3 AS SELECT item, day, count(*) AS n, grouping__id AS g FROM sales GROUP BY item, day WITH CUBE;
CREATE TABLE a4 AS SELECT item, day, count(*) AS n FROM sales GROUP BY item, day GROUPING SETS (item, day);
CREATE TABLE a5 AS SELECT item, day, count(*) AS n, grouping(day) AS g FROM sales GROUP BY item, day WITH ROLLUP;
CREATE TABLE a6 AS SELECT item, day, count(*) AS n FROM sales GROUP BY item, day WITH CUBE HAVING grouping(day) = 1;
CREATE TABLE a7 AS SELECT item, buyer, day, sum(amount) AS n FROM sales WHERE id < 9 GROUP BY item, buyer, day WITH ROLLUP;
CREATE TABLE a8 AS SELECT item, day, sum(amount * 2) AS n FROM sales GROUP BY item, day WITH ROLLUP;
CREATE TABLE b1 AS SELECT item, count(*) AS n FROM sales WHERE item = 'rice' GROUP BY item;
CREATE TABLE b2 AS SELECT item, day, count(*) AS n FROM sales WHERE item = 'rice' AND day = '2024-03-01' GROUP BY item, day;
CREATE TABLE b3 AS SELECT item, day, count(*) AS n FROM sales WHERE item = 'rice' AND day = '2024-03-01' GROUP BY day, item;
CREATE TABLE b4 AS SELECT DISTINCT buyer FROM sales WHERE buyer = 7;
CREATE TABLE b5 AS SELECT item, buyer, count(*) AS n FROM sales WHERE item = 'tea' AND buyer = 7 GROUP BY item, buyer;
CREATE TABLE b6 AS SELECT item, day, buyer, count(*) AS n FROM sales WHERE buyer = 7 GROUP BY item, buyer, day;
CREATE TABLE b7 AS SELECT DISTINCT item, day FROM sales WHERE item = 'rice' AND day = '2024-03-01';
