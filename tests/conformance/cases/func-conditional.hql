SELECT greatest(1, 2.5), greatest(1, 2L), greatest('a', 'B'), greatest('10', 9), greatest(1, NULL), greatest(NULL, NULL), greatest(DATE '2024-01-05', '2024-02-01'), greatest(true, false), least(1.5D, 1), least(DATE '2024-01-05', TIMESTAMP '2024-01-04 01:00:00');
SELECT least(1, true), least(CAST('a' AS CHAR(2)), 'b');
SELECT greatest(1);
SELECT least(array(1), array(2));

SELECT if(true, 1, 2.5), if(NULL, 1, 2), if(true, 1, 'a'), if(true, NULL, NULL), if(false, 1, 2L), if(true, DATE '2024-01-05', 'x'), if(true, 1.50, 'x'), if(true, array(1), array(2)), if(true, 1, 1D), if(true, CAST(1 AS FLOAT), 1.5);
SELECT if(true, CAST('a' AS CHAR(3)), CAST('b' AS VARCHAR(5))), if(true, CAST('a' AS VARCHAR(3)), CAST('b' AS VARCHAR(5)));
SELECT if(true, true, 1);
SELECT if(1, 1, 2);
SELECT if(true, 1);
SELECT if(true, array(1), array('a'));
SELECT if(true, true, 'x');
SELECT if(true, DATE '2024-01-05', TIMESTAMP '2024-01-04 01:00:00');

SELECT coalesce(NULL), coalesce(NULL, 1, 'a'), coalesce(1, 2.55), coalesce(1Y, 2S), nvl(1, 'a'), nvl(NULL, NULL), nvl(CAST(NULL AS INT), 2.5), nullif(1, 2), nullif('a', 'a'), nullif(1, 1L), nullif(1, 1.0), nullif(1, NULL), nullif(1.5, 2), isnull(NULL);
SELECT isnotnull(array()), assert_true(true);
SELECT istrue(NULL), isnotfalse(true);
SELECT coalesce(1, DATE '2024-01-05');
SELECT nvl(1);
SELECT nvl(NULL, NULL, 3);
SELECT nullif(1, '1');
SELECT nullif(NULL, 1);
SELECT nullif(array(1), array(1));
SELECT nullif(1);
SELECT assert_true(false);
SELECT assert_true(NULL);
