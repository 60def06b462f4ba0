CREATE TABLE orders (id INT, customer_id INT, item STRING, qty INT, price DECIMAL(6,2), sold DATE, region STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/orders.csv' INTO TABLE orders;
CREATE TABLE customers (id INT, name STRING, city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/names_utf8.csv' INTO TABLE customers;
CREATE TABLE written (a STRING, b STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT OVERWRITE TABLE written SELECT id, item FROM orders WHERE id < 3 UNION ALL SELECT id, city FROM customers WHERE id = 5;
SELECT * FROM written;
INSERT OVERWRITE TABLE written SELECT item, count(*) FROM orders GROUP BY item UNION ALL SELECT id, city FROM customers WHERE id = 5;
SET mapreduce.job.reduces=3;
INSERT OVERWRITE TABLE written SELECT DISTINCT item, region FROM orders;
-- differs 3.1: Hive's rewrite of count(DISTINCT) shuffles with the other hash.
INSERT OVERWRITE TABLE written SELECT item, count(DISTINCT region) FROM orders GROUP BY item;
INSERT OVERWRITE TABLE written SELECT count(*), max(item) FROM orders;
INSERT OVERWRITE TABLE written SELECT id, item FROM orders LIMIT 4;
INSERT OVERWRITE TABLE written SELECT id, item FROM orders SORT BY id;
INSERT OVERWRITE TABLE written SELECT id, item FROM orders DISTRIBUTE BY 1;
INSERT OVERWRITE TABLE written SELECT id, item FROM orders CLUSTER BY id LIMIT 3;
INSERT OVERWRITE TABLE written SELECT id, row_number() OVER (PARTITION BY item ORDER BY id) FROM orders;
INSERT OVERWRITE TABLE written SELECT o.id, c.id FROM orders o FULL JOIN customers c ON o.customer_id = c.id;
SET hive.auto.convert.join=false;
INSERT OVERWRITE TABLE written SELECT o.id, c.id FROM orders o JOIN customers c ON o.customer_id = c.id;
INSERT OVERWRITE TABLE written SELECT item, region FROM orders UNION SELECT name, city FROM customers;
INSERT OVERWRITE TABLE written SELECT item, count(*) FROM orders GROUP BY item WITH ROLLUP;
INSERT OVERWRITE TABLE written SELECT item, count(*) FROM orders GROUP BY item DISTRIBUTE BY length(item);
