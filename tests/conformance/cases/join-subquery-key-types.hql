-- Strict checks do not look at the keys of the join that Hive rewrites a subquery as, without its cost-based optimiser.
SET hive.strict.checks.cartesian.product=false;
CREATE TABLE s (k STRING, n INT);
INSERT INTO s VALUES ('1', 1), ('2.0', 2), ('x', 3);
CREATE TABLE g (k BIGINT, n INT);
INSERT INTO g VALUES (1, 1), (2, 5);
SELECT a.n FROM s a WHERE EXISTS (SELECT 1 FROM g b WHERE b.k = a.k) ORDER BY a.n;
SELECT a.n FROM s a WHERE NOT EXISTS (SELECT 1 FROM g b WHERE a.k = b.k + 1 AND b.n > 0) ORDER BY a.n;
SELECT a.n FROM s a WHERE a.n IN (SELECT n FROM g b WHERE b.k = a.k) ORDER BY a.n;
SELECT a.n FROM s a WHERE EXISTS (SELECT 1 FROM g b WHERE b.n = a.n AND b.k = cast(b.n AS STRING)) ORDER BY a.n;
SET hive.cbo.enable=false;
SELECT a.n FROM s a WHERE EXISTS (SELECT 1 FROM g b WHERE b.k = a.k) ORDER BY a.n;
SELECT a.n FROM s a WHERE NOT EXISTS (SELECT 1 FROM g b WHERE a.k = b.k + 1 AND b.n > 0) ORDER BY a.n;
SELECT a.n FROM s a WHERE a.n IN (SELECT n FROM g b WHERE b.k = a.k) ORDER BY a.n;
SELECT a.n FROM s a WHERE EXISTS (SELECT 1 FROM g b WHERE b.n = a.n AND b.k = cast(b.n AS STRING)) ORDER BY a.n;
