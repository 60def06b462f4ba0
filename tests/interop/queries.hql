-- Real Hive must give hivelab's answers to these, in any order, over the exported tables.
SELECT * FROM typed_text;
SELECT * FROM typed_orc;
SELECT * FROM typed_parquet;
SELECT * FROM snappy_orc;
SELECT * FROM plain_orc;
SELECT * FROM snappy_parquet;
SELECT * FROM gzip_parquet;
SELECT * FROM shop.sales_text;
SELECT * FROM shop.sales_orc;
SELECT * FROM shop.sales_parquet;
SHOW PARTITIONS shop.sales_orc;
SELECT * FROM changed;
SHOW PARTITIONS changed;
SELECT * FROM grown;
SELECT * FROM quoted;
SELECT * FROM documents;
SELECT * FROM merged;
SELECT * FROM zipped;
SELECT * FROM a_outer;
-- Hive reads one file of each partition, and also filters its rows by the hash.
SELECT * FROM shop.sales_text TABLESAMPLE (BUCKET 1 OUT OF 4 ON id);
SELECT * FROM shop.sales_orc TABLESAMPLE (BUCKET 2 OUT OF 4 ON who);
SELECT * FROM shop.sales_parquet TABLESAMPLE (BUCKET 3 OUT OF 4 ON who, id);
-- Jobs, whose readers are vectorised and trust the files' statistics.
SET hive.optimize.index.filter=true;
SELECT count(flag), sum(tiny), sum(price), max(huge), min(day), max(moment), max(words), min(code) FROM snappy_orc WHERE id BETWEEN 690 AND 710;
SELECT count(flag), sum(tiny), sum(price), max(huge), min(day), max(moment), max(words), min(code) FROM snappy_parquet WHERE label >= 'v99';
