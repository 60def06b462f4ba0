-- The names of Avro's records, enums and fixed types, where a table's schema and a file's differ.
CREATE TABLE t STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"shop","fields":[{"name":"id","type":"int"},{"name":"size","type":{"type":"record","name":"Size","fields":[{"name":"w","type":"int"}]}},{"name":"colour","type":{"type":"enum","name":"Colour","symbols":["RED","BLUE"]}},{"name":"code","type":["null",{"type":"fixed","name":"Code","size":2}]}]}');
INSERT INTO t SELECT 1, named_struct('w', 3), 'RED', CAST('ab' AS BINARY);
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Other","namespace":"shop","fields":[{"name":"id","type":"int"},{"name":"size","type":{"type":"record","name":"Size","fields":[{"name":"w","type":"int"}]}},{"name":"colour","type":{"type":"enum","name":"Colour","symbols":["RED","BLUE"]}},{"name":"code","type":["null",{"type":"fixed","name":"Code","size":2}]}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"other","fields":[{"name":"id","type":"int"},{"name":"size","type":{"type":"record","name":"Extent","fields":[{"name":"w","type":"int"}]}}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"shop","fields":[{"name":"id","type":"int"},{"name":"colour","type":{"type":"enum","name":"Hue","symbols":["RED","BLUE"]}}]}');
SELECT * FROM t;
-- differs 2.3 3.1 3.1-tez 4: Hive resolves every field of a row, and hivelab only those that the query uses
SELECT id FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"other","fields":[{"name":"id","type":"int"},{"name":"colour","type":{"type":"enum","name":"Colour","symbols":["RED","BLUE"]}}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"shop","fields":[{"name":"id","type":"int"},{"name":"code","type":["null",{"type":"fixed","name":"Tag","size":2}]}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"other","fields":[{"name":"id","type":"int"},{"name":"code","type":["null",{"type":"fixed","name":"Code","size":2}]}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"shop","fields":[{"name":"id","type":"int"},{"name":"colour","type":{"type":"enum","name":"Hue","aliases":["Colour"],"symbols":["RED","BLUE"]}}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"shop","fields":[{"name":"id","type":"int"},{"name":"code","type":["null",{"type":"fixed","name":"Tag","aliases":["Code"],"size":2}]}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"other","fields":[{"name":"id","type":"int"},{"name":"colour","type":{"type":"enum","name":"Hue","aliases":["Colour"],"symbols":["RED","BLUE"]}}]}');
SELECT * FROM t;
ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"Item","namespace":"other","fields":[{"name":"id","type":"int"},{"name":"colour","type":{"type":"enum","name":"Hue","aliases":["shop.Colour"],"symbols":["RED","BLUE"]}}]}');
SELECT * FROM t;
