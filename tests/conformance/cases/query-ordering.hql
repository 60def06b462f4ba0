CREATE TABLE orders (id INT, customer_id INT, item STRING, qty INT, price DECIMAL(6,2), sold DATE, region STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/orders.csv' INTO TABLE orders;
CREATE TABLE pupils (name STRING, hobbies ARRAY<STRING>, marks MAP<STRING,INT>, home STRUCT<town:STRING,code:INT>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY ':';
LOAD DATA LOCAL INPATH '/data/nested.txt' INTO TABLE pupils;
-- ordered
SELECT id, qty FROM orders ORDER BY qty DESC, id;
-- ordered
SELECT id, qty FROM orders ORDER BY qty ASC NULLS LAST, id DESC;
-- ordered
SELECT id, region FROM orders ORDER BY region DESC NULLS FIRST, id LIMIT 4;
-- ordered
SELECT item FROM orders ORDER BY price DESC, id LIMIT 3;
-- ordered
SELECT id, qty * price AS total FROM orders ORDER BY total DESC LIMIT 4;
-- ordered
SELECT id, qty * price FROM orders ORDER BY qty * price, id;
-- ordered
SELECT -id AS id FROM orders o ORDER BY id LIMIT 2;
-- ordered
SELECT o.id AS n FROM orders o ORDER BY o.id DESC LIMIT 2;
-- ordered
SELECT item, count(*) FROM orders GROUP BY item ORDER BY count(*) DESC, item;
-- ordered
SELECT item FROM orders GROUP BY item ORDER BY sum(qty) DESC, item;
-- ordered
SELECT count(*) FROM orders GROUP BY item ORDER BY item;
-- ordered
SELECT * FROM orders ORDER BY 5, 1 DESC LIMIT 3;
-- ordered
SELECT id, item FROM orders ORDER BY length(item), CASE WHEN id % 2 = 0 THEN 0 ELSE 1 END, id;
-- ordered
SELECT DISTINCT item FROM orders ORDER BY item DESC;
-- ordered
SELECT name, hobbies FROM pupils ORDER BY hobbies, name;
-- ordered
SELECT id, item FROM orders ORDER BY item;
-- ordered
SELECT item, sum(qty) FROM orders GROUP BY item;
-- ordered
SELECT id FROM (SELECT id FROM orders ORDER BY id DESC) t;
SELECT id FROM (SELECT id FROM orders ORDER BY id DESC LIMIT 4) t WHERE id % 2 = 0;
SELECT count(*) FROM (SELECT id FROM orders LIMIT 4) t;
SELECT id FROM orders SORT BY qty;
SELECT id FROM orders DISTRIBUTE BY item;
SET mapreduce.job.reduces=2;
SELECT id, item FROM orders DISTRIBUTE BY item SORT BY item, id DESC;
SELECT id FROM orders CLUSTER BY id;
SELECT id FROM orders SORT BY id;
-- ordered
SELECT id FROM orders SORT BY id DESC LIMIT 3;
SELECT id, sold FROM orders DISTRIBUTE BY sold, id % 2 SORT BY id;
SELECT region, count(*) FROM orders WHERE region IS NOT NULL GROUP BY region;
SELECT id, price FROM orders DISTRIBUTE BY price SORT BY id;
SET mapreduce.job.reduces=-1;
SET hive.groupby.position.alias=true;
SELECT year(sold), count(*) FROM orders GROUP BY 1;
SELECT item, count(*) FROM orders GROUP BY 3;
