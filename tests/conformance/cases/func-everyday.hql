SELECT concat_ws(',', 'a', NULL), concat_ws(NULL, NULL), 'a' || NULL, length(concat(1.0, '')), 1.0 = 1.00, upper(1.50), 10 % 3.0, round(1/3, 2), round(100 * 2 / 3, 1), round(10 / 4), CAST(10 / 4 AS INT), CAST(round(2.5D) AS INT), floor(10 / 4), 1 / 3 * 3, 0.1 * 3;
SELECT 1e0 / 3, 2 * 1.10, CAST('1.10' AS DOUBLE) * 2, CAST(1.1 AS FLOAT) * 2, CAST(1.1 AS FLOAT) * 2.0, CAST(1.1 AS FLOAT) / 2;
SELECT 5 DIV 2.0;

SELECT current_date() > DATE '2020-01-01', year(current_timestamp) > 2000, unix_timestamp() > 0, datediff(current_date, current_date), length(current_user()) > 0, date_format(DATE '2024-03-09', 'MMM-yy'), date_format('2024-03-09', 'yyyy/M/d');
SELECT date_format('2024-03-09 00:05:00', 'h:mm a'), from_unixtime(unix_timestamp('03/09/2024', 'MM/dd/yyyy'), 'yyyy-MM-dd'), to_date(from_unixtime(unix_timestamp('9-Mar-24', 'd-MMM-yy'))), from_unixtime(CAST(1700000000000 / 1000 AS BIGINT));
SELECT CAST(from_unixtime(0) AS TIMESTAMP), month('2024-03'), day('09/03/2024'), date_sub(DATE '2024-03-09', dayofweek(DATE '2024-03-09') - 1), pmod(datediff('2024-03-09', '1900-01-08'), 7), CAST(months_between('2024-03-09', '2000-07-01') / 12 AS INT);
SELECT current_date(1);

SELECT hash(1) % 4, pmod(hash('abc'), 4), hash('abc') & 2147483647, (hash(5L) & 2147483647) % 3, array(1, 2)[0] + 1, size(split('', '')), array_contains(split('a,b', ','), 'a'), sort_array(array(1.5, 1)), map('a', 1.50), named_struct('d', CAST(1 AS DECIMAL(4,2)));
SELECT array(1E10, 0.5D), array(true, NULL), CAST(NULL AS DATE), regexp_extract('k=v', '=(.*)'), regexp_replace('a\\b', '\\\\', '/'), regexp_replace(' a ', '^\\s+|\\s+$', ''), split('a\tb', '\t'), 'A' RLIKE '[a-z]', initcap('hello_world foo');
SELECT format_number(1234.5, 0), format_number(5, 2), space(NULL), substr('abc', -2, 5), find_in_set('a', NULL), locate('a', 'banana', 7), ascii(' '), negative(-0.0), 5 - -1, 1 <> NULL, isnull(1 / 0), nvl(1 / 0, 0), coalesce(CAST('x' AS INT), -1);
SELECT CAST(NULL AS ARRAY<INT>);
SELECT repeat('a', '2');
SELECT - - 1;
