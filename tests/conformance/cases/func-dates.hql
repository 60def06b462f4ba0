SELECT year('2024-02-29'), year('2024-2-9'), year('2024-02-30'), year('2023-13-01'), year('2024-02-29 25:00:00'), year('2024-02-29T10:00:00'), year('2024-02-29x'), year('2024/02/29'), year('20240229'), year('2024-02'), year(''), year(' 2024-02-29 '), year('24-02-29');
SELECT year('0001-01-01'), year(NULL), year(CAST('2024-02-29' AS CHAR(12))), year('31-01-2024');
SELECT year(20240229);
SELECT year(true);
SELECT year();
SELECT year(array(1));

SELECT month('2024-02-30'), month(DATE '2024-12-31'), month(TIMESTAMP '1969-12-31 23:59:59'), month('2024-00-10'), day('2023-02-29'), day('2024-01-32'), dayofmonth('2024-02-09 10:00'), quarter('2024-04-01'), quarter('2024-04-01x'), quarter('x'), quarter(NULL);
SELECT dayofweek('2024-03-03'), dayofweek(DATE '1969-12-27'), dayofweek('x'), dayofweek(NULL), weekofyear('2021-01-03'), weekofyear('2024-12-30'), weekofyear(DATE '2020-12-31'), weekofyear('2024-01-08 10:00:00'), weekofyear('x'), weekofyear(NULL);
SELECT quarter(1);

SELECT hour('2024-02-29 13:45:30.9'), minute('2024-02-29 13:45:30'), second('2024-02-29 13:45:30.9'), hour('13:45:30'), minute('13:45'), hour('2024-02-29'), hour('2024-02-29 13:45'), hour('2024-02-29T13:45:30'), hour('2024-02-29T13:45:30Z');
SELECT hour('2024-02-29 25:00:00'), hour(DATE '2024-02-29'), second(TIMESTAMP '1969-12-31 23:59:59.5'), hour('2024-02-29 13:45:30+02:00');
SELECT hour(NULL);
SELECT hour(1);

SELECT year(INTERVAL '-2-3' YEAR TO MONTH), month(INTERVAL '-2-3' YEAR TO MONTH), day(INTERVAL '-3 4:5:6.7' DAY TO SECOND), hour(INTERVAL '-3 4:5:6.7' DAY TO SECOND), minute(INTERVAL '90' MINUTE), second(INTERVAL '-3 4:5:6.7' DAY TO SECOND);
SELECT extract(year FROM '2024-02-29'), extract(week FROM DATE '2024-02-29'), extract(dayofweek FROM DATE '2024-02-29'), extract(quarter FROM DATE '2024-02-29'), extract(second FROM TIMESTAMP '2024-02-29 01:02:03');
SELECT day(INTERVAL '1' YEAR);

SELECT to_date('2024-02-29 13:45:30'), to_date('2024-2-9'), to_date('2024-02-30'), to_date('2024-02-29T13:45:30Z'), to_date('2024-02-29x'), to_date('20240229'), to_date('2024-13-01'), to_date(''), to_date(TIMESTAMP '1969-12-31 23:00:00'), to_date(DATE '2024-02-29');
SELECT to_date(NULL), to_date(' 2024-02-29'), to_date('29-02-2024'), to_date('2024-02-29 13');
SELECT to_date(20240229);
SELECT to_date('2024-02-29', 'yyyy-MM-dd');

SELECT date_add('2024-02-28', 2), date_add('2024-02-28 23:00:00', -59), date_add(DATE '2024-02-28', 1Y), date_add(TIMESTAMP '2024-02-28 23:00:00', 1S), date_add('2024-02-30', 1), date_add('2024-02-28x', 1), date_add('x', 1), date_sub('2024-03-01', 1);
SELECT date_sub('0001-01-01', 1), date_add('2024-02-28T10:00:00', 1), date_add('2024-02-28', CAST(NULL AS INT));
SELECT date_add(NULL, 1);
SELECT date_add('2024-02-28', NULL);
SELECT date_add('2024-02-28', 1L);
SELECT date_add('2024-02-28', '1');
SELECT date_add('2024-02-28', 1.5);
SELECT date_add(20240228, 1);
SELECT date_add('2024-02-28');
-- differs 2.3: Hive prints a NUL byte for the year's first digit
SELECT date_add('9999-12-31', 1);

SELECT datediff('2024-03-01', '2023-03-01'), datediff(DATE '2024-03-01', '2024-03-02 01:00:00'), datediff(TIMESTAMP '2024-03-02 00:00:01', TIMESTAMP '2024-03-01 23:59:59'), datediff('2024-02-31', '2024-02-01'), datediff('2024-03-01x', '2024-02-01');
SELECT datediff('x', '2024-02-01'), datediff('2024-3-1', '1969-12-31'), datediff('2024-03-01T01:00:00', '2024-02-01');
SELECT datediff(NULL, '2024-02-01');
SELECT datediff('2024-02-01');

SELECT add_months('2024-01-31', 1), add_months('2023-02-28', 12), add_months('2024-03-30', -1), add_months('2024-01-15 10:00:00', 1), add_months(DATE '2024-01-15', -13), add_months('2024-02-30', 1), add_months('2024-01-15x', 1), add_months('x', 1);
SELECT add_months('2024-01-15', NULL);
SELECT add_months('2024-01-15', 1L);
SELECT add_months('2024-01-15', '1');
SELECT add_months('2024-01-15 10:11:12', 1, 'yyyy/MM/dd HH:mm');
SELECT add_months(1, 1);

SELECT months_between('2024-03-15', '2024-01-31'), months_between('2024-02-29', '2024-01-31'), months_between('2024-01-15 23:00:00', '2024-03-15'), months_between('2024-03-01 10:30:00', '2023-10-30'), months_between(DATE '2024-03-01', TIMESTAMP '2024-03-02 12:00:00');
SELECT months_between('2024-03-15', '2024-01-31', false), months_between('x', '2024-01-31');
SELECT months_between(NULL, '2024-01-31');
SELECT months_between(1, 2);

SELECT last_day('2023-02-10'), last_day('2024-12-31 23:00:00'), last_day(DATE '1900-02-01'), last_day('2024-02-30'), last_day('2024-02'), last_day('2024-02-10x'), last_day(NULL), next_day('2024-02-29', 'TH'), next_day('2024-02-29', 'friday');
SELECT next_day('2024-02-29 10:00:00', 'Sun'), next_day('2024-02-29', 'thurs'), next_day('2024-02-29', NULL), next_day('x', 'MO'), next_day(DATE '1969-12-25', 'WE');
SELECT last_day(1);
SELECT next_day('2024-02-29', 1);

SELECT trunc('2024-08-29', 'MM'), trunc('2024-08-29 10:00:00', 'MON'), trunc(DATE '2024-08-29', 'Q'), trunc(TIMESTAMP '2024-08-29 10:00:00', 'YY'), trunc('2024-08-29', 'QUARTER'), trunc('2024-08-29', 'mm'), trunc('2024-08-29', 'DD'), trunc('2024-08-29x', 'MM');
SELECT trunc('x', 'MM');
SELECT trunc(NULL, 'MM');
SELECT trunc('2024-08-29', NULL);
SELECT trunc('2024-08-29');
SELECT trunc('2024-08-29', 1);

SELECT floor(TIMESTAMP '2024-08-29 13:45:30.5' TO YEAR), floor(TIMESTAMP '2024-08-29 13:45:30.5' TO QUARTER), floor(TIMESTAMP '2024-08-29 13:45:30.5' TO MONTH), floor(TIMESTAMP '2024-08-29 13:45:30.5' TO WEEK), floor_day(TIMESTAMP '1969-08-29 13:45:30.5');
SELECT floor_hour(TIMESTAMP '2024-08-29 13:45:30.5'), floor_minute(TIMESTAMP '2024-08-29 13:45:30.5'), floor_second(TIMESTAMP '2024-08-29 13:45:30.5');
SELECT floor_day(DATE '2024-08-29');
SELECT floor_day('2024-08-29 13:45:30');

SELECT date_format('2024-02-09 13:05:07.089', 'yyyy yy y M MM MMM MMMM d dd'), date_format('2024-02-09 13:05:07.089', 'H HH h hh k K m s a'), date_format('2024-02-09 13:05:07.089', 'S SS SSS SSSSSS'), date_format('2024-02-09', 'E EEEE u D DDD w W F G');
SELECT date_format('2024-12-30', 'YYYY ww'), date_format('2024-02-09', 'z Z X XXX'), date_format('2024-02-09', "yyyy'T''s' ''"), date_format('2024-02-09', 'Q'), date_format('2024-02-09', 'e'), date_format('2024-02-09', 'yyyy-MM-ddTHH');
SELECT date_format('2024-02-09', 'YYYY-MM-DD'), date_format('2024-02-09', '%Y-%m'), date_format('2024-02-09', 'MMMMM EEEEE'), date_format('2024-02-09', 'yyyy年MM月'), date_format('2024-02-09', ''), date_format('2024-02-09', '[yyyy]'), date_format('2024-02-09', 'ddd');
SELECT date_format('2024-02-09', NULL);

SELECT date_format(DATE '2024-02-09', 'yyyyMMdd'), date_format(TIMESTAMP '1969-12-31 00:00:00', 'hh a k'), date_format('2024-02-30', 'MM-dd'), date_format('2024-02-09T13:05:07', 'HH'), date_format('2024-02-09 13:05', 'HH'), date_format('2024-02-09x', 'dd');
SELECT date_format('20240209', 'dd'), date_format('0099-01-01', 'yyyy');
SELECT date_format(NULL, 'dd');
SELECT date_format(1, 'dd');
SELECT date_format('2024-02-09');

SELECT from_unixtime(0), from_unixtime(-1), from_unixtime(1700000000L, 'dd/MMM/yyyy:HH:mm:ss Z'), from_unixtime(1700000000000), from_unixtime(0, 'u');
SELECT from_unixtime(NULL);
SELECT from_unixtime(1, NULL);
SELECT from_unixtime('1');
SELECT from_unixtime(1.5);
SELECT from_unixtime(1700000000000 / 1000);
SELECT from_unixtime(0, 'yyyy-MM-ddTHH');
SELECT from_unixtime();

SELECT unix_timestamp('2024-02-29 13:45:30'), unix_timestamp('2024-02-29 13:45:30.9'), unix_timestamp('2024-02-29'), unix_timestamp('2024-2-9 1:2:3'), unix_timestamp('2024-02-30 00:00:00'), unix_timestamp('2024-13-01 00:00:00'), unix_timestamp('2024-02-29T13:45:30');
SELECT unix_timestamp(DATE '2024-02-29'), unix_timestamp(TIMESTAMP '1969-12-31 23:59:59.5'), unix_timestamp(DATE '2024-02-29', 'x'), unix_timestamp(''), to_unix_timestamp('1970-01-02 00:00:00'), unix_timestamp(CAST(NULL AS STRING));
SELECT unix_timestamp(NULL);
SELECT unix_timestamp(20240229, 'yyyyMMdd');
SELECT unix_timestamp('2024', NULL);
SELECT to_unix_timestamp();

SELECT unix_timestamp('20240229', 'yyyyMMdd'), unix_timestamp('20240229134530', 'yyyyMMddHHmmss'), unix_timestamp('2024022', 'yyyyMMdd'), unix_timestamp('2024-02-29', 'yyyyMMdd'), unix_timestamp('2/9/24', 'M/d/yy'), unix_timestamp('2/9/99', 'MM/dd/yy');
SELECT unix_timestamp('02/09/99', 'MM/dd/yy'), unix_timestamp('29-feb-2024', 'dd-MMM-yyyy'), unix_timestamp('February 29, 2024', 'MMM d, yyyy'), unix_timestamp('February 29, 2024', 'MMMM d, yyyy'), unix_timestamp('2024-02-29 12:05 AM', 'yyyy-MM-dd hh:mm a');
SELECT unix_timestamp('2024-02-29 01:05 pm', 'yyyy-MM-dd hh:mm a'), unix_timestamp('2024-02-29 13:05', 'yyyy-MM-dd hh:mm'), unix_timestamp('2024-02-29 01:05', 'yyyy-MM-dd hh:mm'), unix_timestamp('2024-02', 'yyyy-MM'), unix_timestamp('2024', 'yyyy');
SELECT unix_timestamp('13:45', 'HH:mm'), unix_timestamp('2024-02-29', 'yyyy-mm-dd'), unix_timestamp('2024-02-29', 'YYYY-MM-dd'), unix_timestamp('2024-060', 'yyyy-DDD'), unix_timestamp('2024-02-29 junk', 'yyyy-MM-dd');
SELECT unix_timestamp('2024-02-29', 'yyyy-MM-dd q!b');

SELECT unix_timestamp('2024-02-29T13:45:30Z', "yyyy-MM-dd'T'HH:mm:ssX"), unix_timestamp('2024-02-29T13:45:30.123Z', "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'"), unix_timestamp('Thu Feb 29 13:45:30 PST 2024', 'EEE MMM dd HH:mm:ss z yyyy');
SELECT unix_timestamp('Mon 2024-02-29', 'EEE yyyy-MM-dd'), unix_timestamp('2024-02-29 13:45:30.123456', 'yyyy-MM-dd HH:mm:ss.SSSSSS'), unix_timestamp('2024-02-29 13', 'yyyy-MM-dd HH'), unix_timestamp('2024-02-29 13:45:30 UTC', 'yyyy-MM-dd HH:mm:ss z');
-- differs 4: Java 8 ignores the offset that it has read
SELECT unix_timestamp('29/Feb/2024:13:45:30 -0700', 'dd/MMM/yyyy:HH:mm:ss Z'), unix_timestamp('2024-02-29T13:45:30+05:30', "yyyy-MM-dd'T'HH:mm:ssXXX");

SELECT from_utc_timestamp('2024-07-01 12:00:00', 'Europe/Paris'), from_utc_timestamp(TIMESTAMP '2024-01-01 12:00:00.123456', 'PST'), from_utc_timestamp('2024-07-01', 'GMT+8'), from_utc_timestamp('2024-07-01 12:00:00', 'EST');
SELECT from_utc_timestamp('2024-07-01 12:00:00', 'IST'), from_utc_timestamp('2024-07-01 12:00:00', 'Nowhere'), from_utc_timestamp('2024-07-01 12:00:00', '+08:00'), from_utc_timestamp('2024-07-01 12:00:00', 'UTC+8'), from_utc_timestamp(86400000L, 'UTC');
SELECT from_utc_timestamp(86400.5, 'UTC'), from_utc_timestamp(DATE '2024-07-01', 'Asia/Tokyo'), from_utc_timestamp('x', 'UTC'), from_utc_timestamp(NULL, 'UTC'), from_utc_timestamp('2024-07-01', NULL), to_utc_timestamp('2024-07-01 12:00:00', 'America/New_York');
SELECT to_utc_timestamp('2024-03-10 02:30:00', 'America/New_York'), to_utc_timestamp('2024-11-03 01:30:00', 'America/New_York'), to_utc_timestamp('2024-07-01 12:00:00', 'GMT-05:30');
SELECT to_utc_timestamp('2024-07-01');
