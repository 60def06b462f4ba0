/** The playground's first script: it needs no file, and shows partitions and buckets at once. */
export const starterScript = `-- Run it all, or press Step and watch the warehouse change.
CREATE TABLE staff (id INT, name STRING)
PARTITIONED BY (city STRING)
CLUSTERED BY (id) INTO 2 BUCKETS;

SET hive.exec.dynamic.partition.mode=nonstrict;

INSERT INTO staff PARTITION (city) VALUES
  (101, 'Asha', 'Kolkata'), (102, 'Bo', 'Oslo'),
  (103, 'Chen', 'Pune'), (104, 'Dara', 'Pune'),
  (105, 'Eli', 'Oslo'), (106, 'Femi', 'Pune');
`;
