SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE rides (id INT, rider INT, minutes INT, day STRING)
PARTITIONED BY (city STRING, month STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO rides PARTITION (city, month)
SELECT id, rider, minutes, day, city, substr(day, 1, 7) FROM raw_rides;
DROP TABLE raw_rides;
