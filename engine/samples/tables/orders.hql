-- Three days of a grocer's orders, with no partitions yet.
CREATE TABLE orders (order_id INT, customer_id INT, item STRING, amount DECIMAL(8,2), city STRING, order_date DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count'='1');
LOAD DATA LOCAL INPATH '/data/orders.csv' INTO TABLE orders;
