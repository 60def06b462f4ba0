-- Hot keys whose directories end in the same number.
SET hive.mapred.supports.subdirectories=true;
SET mapred.input.dir.recursive=true;
CREATE TABLE t (id INT, day STRING) SKEWED BY (day) ON ('2023-01-31', '1969-12-31') STORED AS DIRECTORIES;
-- differs 2.3 3.1 3.1-tez 4: Hive takes the two directories for tries of one task, and deletes one or fails
INSERT OVERWRITE TABLE t VALUES (1, '2023-01-31'), (2, '1969-12-31'), (3, '2000-01-01');
