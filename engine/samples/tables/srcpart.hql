-- Keys and values, partitioned by day and hour.
CREATE TABLE srcpart (key INT, value STRING) PARTITIONED BY (ds STRING, hr INT);
INSERT INTO srcpart PARTITION (ds='2010-03-03', hr)
VALUES (1, 'amber', 9), (2, 'birch', 11), (3, 'cedar', 11), (4, 'dune', 12);
INSERT INTO srcpart PARTITION (ds='2010-03-04', hr)
VALUES (5, 'elm', 11), (6, 'fern', 12), (7, 'gorse', 12);
