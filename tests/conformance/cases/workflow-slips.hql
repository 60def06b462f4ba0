CREATE TABLE notes (id INT, note STRING);
INSERT INTO notes VALUES (1, unquoted);
CREATE TABLE events (id INT, seen DATETIME);
SELECT CAST('2021-01-05' AS DATETIME);
CREATE OR REPLACE VIEW IF NOT EXISTS ids AS SELECT id FROM notes;
CREATE TABLE days (day DATE);
-- differs 2.3: Hive reads a subtraction as a negation and stores NULL, where later versions refuse.
INSERT INTO days VALUES (2021-01-05);
