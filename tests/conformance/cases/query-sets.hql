CREATE TABLE orders (id INT, customer_id INT, item STRING, qty INT, price DECIMAL(6,2), sold DATE, region STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/orders.csv' INTO TABLE orders;
CREATE TABLE customers (id INT, name STRING, city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/names_utf8.csv' INTO TABLE customers;
-- The recorded 2.3 runs without the cost-based optimiser, which a stock one has and these forms need.
SET hive.cbo.enable=true;
SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 1;
SELECT 1 AS a UNION DISTINCT SELECT 1 AS b UNION ALL SELECT 1;
SELECT id, price FROM orders WHERE id < 3 UNION ALL SELECT 7L, id FROM customers WHERE id = 1;
SELECT id FROM orders WHERE id = 1 UNION ALL SELECT name FROM customers WHERE id = 5;
SELECT sold FROM orders WHERE id = 1 UNION ALL SELECT name FROM customers WHERE id = 5;
SELECT 1.5 UNION ALL SELECT 2e0;
SELECT NULL, item FROM orders WHERE id = 1 UNION ALL SELECT id, NULL FROM customers WHERE id = 1;
SELECT region FROM orders UNION SELECT NULL;
-- ordered
SELECT id FROM orders WHERE id > 7 UNION ALL SELECT id FROM customers ORDER BY id DESC LIMIT 5;
-- ordered
SELECT item AS word FROM orders UNION SELECT city AS word FROM customers ORDER BY word LIMIT 4;
SELECT item AS a FROM orders WHERE id = 1 UNION ALL SELECT city AS b FROM customers WHERE id = 5 ORDER BY b;
SELECT * FROM (SELECT id FROM orders ORDER BY id DESC LIMIT 1) a UNION ALL SELECT * FROM (SELECT id FROM customers ORDER BY id LIMIT 1) b;
(SELECT id FROM orders ORDER BY id DESC LIMIT 1) UNION ALL (SELECT id FROM customers ORDER BY id LIMIT 1);
SELECT kind, count(*) FROM (SELECT 'o' AS kind, id FROM orders UNION ALL SELECT 'c' AS kind, id FROM customers) u WHERE id > 2 GROUP BY kind;
SELECT id FROM (SELECT 'o' AS kind, id FROM orders UNION ALL SELECT 'c' AS kind, id FROM customers) u WHERE kind = 'c';
WITH t AS (SELECT id FROM customers WHERE id < 3) SELECT id FROM t UNION ALL SELECT id + 10 FROM t;
SELECT customer_id FROM orders INTERSECT SELECT id FROM customers;
SELECT customer_id FROM orders EXCEPT SELECT id FROM customers;
SELECT customer_id FROM orders INTERSECT ALL SELECT qty FROM orders;
SELECT customer_id FROM orders EXCEPT ALL SELECT id FROM customers;
SELECT item, region FROM orders MINUS SELECT item, 'north' FROM orders;
-- differs 2.3: Hive crashes with a NullPointerException.
SELECT id FROM customers UNION SELECT 9 INTERSECT SELECT customer_id FROM orders;
