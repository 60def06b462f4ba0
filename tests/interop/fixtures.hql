-- The rows of the fixtures: the ends of every type's range, and runs that bring out every encoding of ORC's.
CREATE TABLE edges (
  flag BOOLEAN, tiny TINYINT, small SMALLINT, id INT, big BIGINT, ratio FLOAT, measure DOUBLE,
  price DECIMAL(9,2), wider DECIMAL(18,4), huge DECIMAL(38,10), words STRING, code CHAR(4), label VARCHAR(8), bytes BINARY,
  day DATE, moment TIMESTAMP, list ARRAY<INT>, lookup MAP<STRING,DOUBLE>, nested STRUCT<name:STRING,scores:ARRAY<STRUCT<n:BIGINT>>>
) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY ':';
LOAD DATA LOCAL INPATH '/edges.txt' INTO TABLE edges;
CREATE TABLE runs STORED AS TEXTFILE AS
SELECT n, 7 AS same, 5000 - n * n AS falling, if(n % 97 = 0, 1000000000000 + n, n * 31 % 17) AS spiky, cast(n DIV 5 AS TINYINT) AS steps,
  if(n % 3 = 0, NULL, concat('word ', n % 5)) AS repeated, concat('u', n) AS own, n % 11 = 0 AS flag, cast(n / 4 AS DOUBLE) AS quarter
FROM (SELECT posexplode(split(space(599), ' ')) AS (n, blank)) t;
