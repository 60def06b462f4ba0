-- Departments, partitioned by site.
CREATE TABLE dept_partition (id INT, name STRING) PARTITIONED BY (site STRING);
INSERT INTO dept_partition PARTITION (site='Henan') VALUES (10, 'Accounts'), (20, 'Research');
INSERT INTO dept_partition PARTITION (site='Shandong') VALUES (30, 'Sales');
INSERT INTO dept_partition PARTITION (site='Hubei') VALUES (40, 'Shipping');
INSERT INTO dept_partition PARTITION (site='Yunnan') VALUES (50, 'Support');
