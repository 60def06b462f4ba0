CREATE TABLE raw_rides (id INT, rider INT, fare STRING, minutes INT, city STRING, day STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/spring.csv' INTO TABLE raw_rides;
