CREATE TABLE pupils (name STRING, hobbies ARRAY<STRING>, marks MAP<STRING,INT>, home STRUCT<town:STRING,code:INT>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY ':';
LOAD DATA LOCAL INPATH '/data/nested.txt' INTO TABLE pupils;
SELECT explode(array(1, 2, NULL));
SELECT explode(marks) FROM pupils;
SELECT explode(marks) AS (k, v) FROM pupils WHERE name = 'ada';
SELECT posexplode(hobbies) FROM pupils LIMIT 2;
SELECT stack(2, 'a', 1, 'b', 2) AS (letter, n);
SELECT inline(array(home)) FROM pupils;
SELECT * FROM pupils LATERAL VIEW explode(hobbies) h AS hobby WHERE hobby <> 'go';
SELECT name, h.* FROM pupils LATERAL VIEW explode(marks) h;
SELECT p.name, hobby, m.k FROM pupils p LATERAL VIEW explode(p.hobbies) h AS hobby LATERAL VIEW OUTER explode(marks) m AS k, v;
SELECT name, letter FROM pupils LATERAL VIEW explode(hobbies) h AS hobby LATERAL VIEW explode(split(hobby, 'o')) l AS letter;
SELECT name, k, v FROM pupils LATERAL VIEW OUTER explode(marks) m AS k, v WHERE v IS NULL;
SELECT name, x FROM pupils LATERAL VIEW OUTER explode(array()) e AS x;
SELECT a, b FROM (SELECT '{"a":1,"b":[2]}' AS doc) t LATERAL VIEW json_tuple(doc, 'a', 'b') j AS a, b;
SELECT h FROM (SELECT explode(hobbies) AS h FROM pupils) t WHERE h LIKE 'g%';
-- ordered
SELECT explode(hobbies) AS h FROM pupils ORDER BY h;
SELECT hobby, count(*) FROM pupils LATERAL VIEW explode(hobbies) h AS hobby GROUP BY hobby;
SELECT q.name, hobby FROM pupils p LATERAL VIEW explode(hobbies) h AS hobby JOIN pupils q ON q.name = p.name;
SELECT q.name, hobby FROM pupils p JOIN pupils q ON q.name = p.name LATERAL VIEW explode(q.hobbies) h AS hobby;
SELECT explode(collect_set(name)) FROM pupils;
