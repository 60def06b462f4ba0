-- Students with their scores and where they live.
CREATE TABLE stu (name STRING, age INT, score INT, site STRING, state STRING, city STRING);
INSERT INTO stu VALUES
  ('Lan', 19, 84, 'Puyang, Henan', 'China', 'Puyang'),
  ('Hao', 20, 71, 'Puyang, Henan', 'China', 'Puyang'),
  ('Mei', 19, 93, 'Shandong', 'China', 'Qingdao'),
  ('Jun', 21, 66, 'Hubei', 'China', 'Yichang'),
  ('Rosa', 22, 79, 'Cusco', 'Peru', 'Cusco');
