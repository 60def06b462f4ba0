CREATE TABLE rides (id INT, rider INT, minutes INT)
CLUSTERED BY (rider) INTO 4 BUCKETS
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO rides SELECT id, rider, minutes FROM raw_rides;
DROP TABLE raw_rides;
